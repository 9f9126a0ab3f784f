// Copies the library functions that a module declares, and what they refer to, under new ids. They
// are SPIR-V already, so this is all that a translation pays for them.
#include "emit/vulkan/library.h"

#include "emit/vulkan/float_operations.h"
#include "emit/vulkan/vulkan.h"

typedef struct Linker {
  Emitter *e;
  Arena *arena;
  Map ids;           // the library's id -> the module's
  Map widths;        // the library's floating-point value -> float_width_index + 1
  Indices functions; // those to copy, by the library's ids
  Indices pending;   // globals that wait for their operands
  Indices operands;
} Linker;

// One of the library's instructions.
typedef struct Instruction {
  SpvOp op;
  Id type, result; // 0 if it has none
  Operands operands;
  const char *letters; // of the operands; see GrammarEntry
} Instruction;

static Instruction instruction_at(const uint32_t *word) {
  const uint32_t *end = word + (*word >> SpvWordCountShift);
  Instruction found = {.op = (SpvOp)(*word++ & SpvOpCodeMask)};
  const char *letter = grammar_by_value(&grammar_instructions, found.op)->operands;
  for (; *letter == 't' || *letter == 'r'; letter++)
    *(*letter == 't' ? &found.type : &found.result) = *word++;
  found.operands = (Operands){word, (size_t)(end - word)};
  found.letters = letter;
  return found;
}

static Instruction definition_of(Id id) {
  return instruction_at(maths_library.words + maths_library.definitions[id]);
}

static bool is_id(const Instruction *instruction, size_t index) {
  if (instruction->op == SpvOpPhi)
    return true;
  if (instruction->op == SpvOpSwitch) // on 32 bits: a selector and a default, then pairs
    return index == 0 || index % 2;
  const char *letter = instruction->letters;
  for (; index && letter[1] && letter[1] != '*'; index--)
    letter += letter[1] == '?' && !letter[2] ? 0 : 1;
  return *letter == 'i';
}

static bool is_table(const Instruction *instruction) {
  return instruction->op == SpvOpConstantComposite &&
         definition_of(instruction->operands.items[0]).op == SpvOpConstant;
}

static Id known(const Linker *linker, Id id) { return (Id)map_find(&linker->ids, id).number; }

static void bind(Linker *linker, Id id, Id to) {
  map_entry(linker->arena, &linker->ids, id)->number = to;
}

static Operands renumbered(Linker *linker, const Instruction *instruction) {
  linker->operands.count = 0;
  for (size_t i = 0; i < instruction->operands.count; i++) {
    uint32_t word = instruction->operands.items[i];
    vec_push(linker->arena, &linker->operands, is_id(instruction, i) ? known(linker, word) : word);
  }
  return operands_in(&linker->operands);
}

static Id define_number_type(Emitter *e, const Instruction *type) {
  LLVMContextRef llvm = e->unit->llvm;
  unsigned width = type->operands.items[0];
  return type_id(e, type->op == SpvOpTypeInt ? LLVMIntTypeInContext(llvm, width)
                    : width == 16            ? LLVMHalfTypeInContext(llvm)
                    : width == 32            ? LLVMFloatTypeInContext(llvm)
                                             : LLVMDoubleTypeInContext(llvm));
}

// A table's numbers are most of what a module copies, and are seldom shared: interning them would
// double the time. Its type has brought theirs.
static Id define_table(Linker *linker, const Instruction *table) {
  Module *module = &linker->e->module;
  Id *numbers = arena_array(linker->arena, Id, table->operands.count);
  for (size_t i = 0; i < table->operands.count; i++) {
    const uint32_t *word =
        maths_library.words + maths_library.definitions[table->operands.items[i]];
    Operands value = {word + 3, (*word >> SpvWordCountShift) - 3};
    numbers[i] =
        module_define(module, SECTION_GLOBALS, SpvOpConstant, known(linker, word[1]), value);
  }
  return module_define(module, SECTION_GLOBALS, table->op, known(linker, table->type),
                       (Operands){numbers, table->operands.count});
}

static Id define_global(Linker *linker, const Instruction *global) {
  Emitter *e = linker->e;
  if (global->op == SpvOpTypeInt || global->op == SpvOpTypeFloat) // these need capabilities
    return define_number_type(e, global);
  if (is_table(global))
    return define_table(linker, global);
  Operands operands = renumbered(linker, global);
  Id type = global->type ? known(linker, global->type) : 0;
  if (global->op != SpvOpVariable)
    return module_intern(&e->module, global->op, type, operands);
  Id variable = module_define(&e->module, SECTION_GLOBALS, SpvOpVariable, type, operands);
  vec_push(&e->module.arena, &e->tables, variable);
  return variable;
}

static void await(Linker *linker, Id id) {
  if (id && !known(linker, id))
    vec_push(linker->arena, &linker->pending, id);
}

static void link_global(Linker *linker, Id id) {
  await(linker, id);
  while (linker->pending.count && !linker->e->unit->error) {
    uint32_t count = linker->pending.count;
    Instruction global = definition_of(vec_last(&linker->pending));
    size_t awaited = is_table(&global) ? 0 : global.operands.count;
    for (size_t i = 0; i < awaited; i++)
      if (is_id(&global, i))
        await(linker, global.operands.items[i]);
    await(linker, global.type);
    if (linker->pending.count > count)
      continue;
    linker->pending.count--;
    if (!known(linker, global.result))
      bind(linker, global.result, define_global(linker, &global));
  }
}

static Id entry_named(const char *name) {
  for (uint32_t i = 0; i < maths_library.entry_count; i++)
    if (strcmp(maths_library.entries[i].name, name) == 0)
      return maths_library.entries[i].id;
  return 0;
}

static const char *name_of_entry(Id id) {
  const LibraryEntry *entry = maths_library.entries;
  while (entry->id != id)
    entry++;
  return entry->name;
}

// NAME has a twin NAME_fused or NAME_ieee when such a device can do its work in one instruction.
static Id body_for(Linker *linker, Id function) {
  const SprigOptions *options = linker->e->unit->options;
  const char *name = name_of_entry(function);
  Id twin = options->fused_fma ? entry_named(arena_printf(linker->arena, "%s_fused", name)) : 0;
  if (!twin && options->ieee_divide_sqrt)
    twin = entry_named(arena_printf(linker->arena, "%s_ieee", name));
  return twin ? twin : function;
}

static void link_function(Linker *linker, Id function, Id to) {
  Id body = body_for(linker, function);
  bind(linker, function, to);
  bind(linker, body, to);
  vec_push(linker->arena, &linker->functions, body);
}

static void link_id(Linker *linker, Id id) {
  if (!id || known(linker, id))
    return;
  Module *module = &linker->e->module;
  if (!maths_library.definitions[id]) {
    bind(linker, id, module_new_id(module));
  } else if (definition_of(id).op == SpvOpFunction) {
    link_function(linker, id, module_new_id(module));
    module_name(module, known(linker, id), name_of_entry(id));
  } else {
    link_global(linker, id);
  }
}

// As float_width_index has it.
static int width_of_type(Id id) {
  const uint32_t *word = maths_library.words + maths_library.definitions[id];
  if ((*word & SpvOpCodeMask) == SpvOpTypeVector)
    word = maths_library.words + maths_library.definitions[word[2]];
  return (*word & SpvOpCodeMask) == SpvOpTypeFloat ? (int)word[2] / 32 : -1;
}

// The algorithms depend on each operation rounding as written, so none has any liberty.
static void control_copy(Linker *linker, const Instruction *instruction, Id result) {
  int width = width_of_type(instruction->type);
  if (width >= 0)
    map_entry(linker->arena, &linker->widths, instruction->result)->number = (unsigned)width + 1;
  if (!instruction->operands.count)
    return;
  Id first = instruction->operands.items[0];
  uint32_t extended = instruction->op == SpvOpExtInst ? instruction->operands.items[1] : 0;
  int from = first ? (int)map_find(&linker->widths, first).number - 1 : -1;
  control_operation(linker->e, (FloatOperation){result, instruction->op, extended, from, width,
                                                LLVMFastMathNone});
}

static void copy_instruction(Linker *linker, const Instruction *instruction) {
  Module *module = &linker->e->module;
  link_id(linker, instruction->type);
  link_id(linker, instruction->result);
  for (size_t i = 0; i < instruction->operands.count; i++)
    if (is_id(instruction, i))
      link_id(linker, instruction->operands.items[i]);
  Id result = instruction->result ? known(linker, instruction->result) : 0;
  module_write(module, &module->sections[SECTION_FUNCTIONS], instruction->op,
               instruction->type ? known(linker, instruction->type) : 0, result,
               renumbered(linker, instruction));
  if (instruction->type)
    control_copy(linker, instruction, result);
}

static void copy_function(Linker *linker, Id function) {
  const uint32_t *word = maths_library.words + maths_library.definitions[function];
  for (Instruction instruction = {0}; instruction.op != SpvOpFunctionEnd;
       word += *word >> SpvWordCountShift) {
    instruction = instruction_at(word);
    copy_instruction(linker, &instruction);
  }
}

static void link_declaration(Linker *linker, LLVMValueRef declaration) {
  Emitter *e = linker->e;
  e->module.where = declaration;
  Id entry = entry_named(name_of(declaration));
  Id signature = entry ? definition_of(entry).operands.items[1] : 0;
  link_global(linker, signature);
  if (!entry || known(linker, signature) != signature_id(e, declaration)) {
    refuse(e, "it is not defined in this module, and Vulkan cannot link");
    return;
  }
  link_function(linker, entry, function_id(e, declaration));
  module_name(&e->module, function_id(e, declaration), name_of(declaration));
}

void link_library(Emitter *e, Values declarations) {
  Linker linker = {.e = e, .arena = &e->unit->scratch};
  vec_each(declaration, &declarations)
    link_declaration(&linker, *declaration);
  e->module.where = NULL;
  for (uint32_t i = 0; i < linker.functions.count && !e->unit->error; i++)
    copy_function(&linker, linker.functions.items[i]);
}
