// Copies the library functions that a module declares, and what they refer to, under new ids. They
// are SPIR-V already, so this is all that a translation pays for them.
#include "emit/vulkan/library.h"

#include "emit/vulkan/float_operations.h"
#include "emit/vulkan/fma.h"
#include "emit/vulkan/vulkan.h"

#include <spirv/unified1/GLSL.std.450.h>

// A function that waits to be copied.
typedef struct Copy {
  Id body;          // in the library
  Id id;            // in the module
  bool is_optional; // it runs only if the host takes a shortcut
} Copy;

typedef struct Linker {
  Emitter *e;
  Arena *arena;
  Map ids;           // the library's id -> the module's
  Map widths;        // the library's floating-point value -> float_width_index + 1
  Indices functions; // those that the module needs, by the library's ids
  Vec(Copy) copies;  // the bodies of the one at hand
  Indices pending;   // globals that wait for their operands
  Indices operands;
} Linker;

static SpirvInstruction definition_of(Id id) { return spirv_definition(&maths_library.module, id); }

// Which operands are ids. The answer lasts as long as the linker.
static const bool *ids_in(Linker *linker, const SpirvInstruction *instruction) {
  bool *is_id = arena_array(linker->arena, bool, instruction->count);
  spirv_find_ids(&maths_library.module, *instruction, is_id);
  return is_id;
}

static bool is_table(const SpirvInstruction *instruction) {
  return instruction->op == SpvOpConstantComposite &&
         definition_of(instruction->operands[0]).op == SpvOpConstant;
}

static Id known(const Linker *linker, Id id) { return (Id)map_find(&linker->ids, id).number; }

static void bind(Linker *linker, Id id, Id to) {
  map_entry(linker->arena, &linker->ids, id)->number = to;
}

static Operands renumbered(Linker *linker, const SpirvInstruction *instruction, const bool *is_id) {
  linker->operands.count = 0;
  for (size_t i = 0; i < instruction->count; i++) {
    uint32_t word = instruction->operands[i];
    vec_push(linker->arena, &linker->operands, is_id[i] ? known(linker, word) : word);
  }
  return operands_in(&linker->operands);
}

static Id define_number_type(Emitter *e, const SpirvInstruction *type) {
  LLVMContextRef llvm = e->unit->llvm;
  unsigned width = type->operands[0];
  return type_id(e, type->op == SpvOpTypeInt ? LLVMIntTypeInContext(llvm, width)
                    : width == 16            ? LLVMHalfTypeInContext(llvm)
                    : width == 32            ? LLVMFloatTypeInContext(llvm)
                                             : LLVMDoubleTypeInContext(llvm));
}

// A table's numbers are most of what a module copies, and are seldom shared: interning them would
// double the time. Their type is linked already, with the table's.
static Id define_table(Linker *linker, const SpirvInstruction *table) {
  Module *module = &linker->e->module;
  Id *numbers = arena_array(linker->arena, Id, table->count);
  for (size_t i = 0; i < table->count; i++) {
    SpirvInstruction number = definition_of(table->operands[i]);
    numbers[i] = module_define(module, SECTION_GLOBALS, SpvOpConstant, known(linker, number.type),
                               (Operands){number.operands, number.count});
  }
  return module_define(module, SECTION_GLOBALS, table->op, known(linker, table->type),
                       (Operands){numbers, table->count});
}

// The only constant that the library leaves open.
static Id define_loop_shortcut(Emitter *e) {
  uint32_t spec_id;
  return offer_shortcut(e->unit, SHORTCUT_LOOP_RESULTS, &spec_id)
             ? spec_constant_id(e, spec_id, e->unit->i32, 0)
             : word_id(e, !target_has_quirk(&e->unit->target, QUIRK_LOOP_RESULTS));
}

static Id define_global(Linker *linker, const SpirvInstruction *global) {
  Emitter *e = linker->e;
  if (global->op == SpvOpTypeInt || global->op == SpvOpTypeFloat) // these need capabilities
    return define_number_type(e, global);
  if (global->op == SpvOpSpecConstant)
    return define_loop_shortcut(e);
  if (is_table(global))
    return define_table(linker, global);
  Operands operands = renumbered(linker, global, ids_in(linker, global));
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
    SpirvInstruction global = definition_of(vec_last(&linker->pending));
    size_t awaited = is_table(&global) ? 0 : global.count;
    const bool *is_id = awaited ? ids_in(linker, &global) : NULL;
    for (size_t i = 0; i < awaited; i++)
      if (is_id[i])
        await(linker, global.operands[i]);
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

// As float_width_index has it.
static int width_of_type(Id id) {
  SpirvInstruction type = definition_of(id);
  if (type.op == SpvOpTypeVector)
    type = definition_of(type.operands[0]);
  return type.op == SpvOpTypeFloat ? (int)type.operands[0] / 32 : -1;
}

static Id linked_global(Linker *linker, Id id) {
  link_global(linker, id);
  return known(linker, id);
}

static void write_code(Linker *linker, SpvOp op, Id type, Id result, Operands operands) {
  Module *module = &linker->e->module;
  module_write(module, &module->sections[SECTION_FUNCTIONS], op, type, result, operands);
}

static Id write_value(Linker *linker, SpvOp op, Id type, Operands operands) {
  return module_define(&linker->e->module, SECTION_FUNCTIONS, op, type, operands);
}

static Id add_copy(Linker *linker, Copy copy) {
  vec_push(linker->arena, &linker->copies, copy);
  return copy.id;
}

// Makes `to` a function that calls the twin if the host sets the constant, and else the original.
static void write_choice(Linker *linker, Id function, Id twin, Id to, uint32_t spec_id) {
  Emitter *e = linker->e;
  Module *module = &e->module;
  SpirvInstruction at = definition_of(function);
  Id type = linked_global(linker, at.type);
  write_code(linker, SpvOpFunction, type, to,
             OPERANDS(at.operands[0], linked_global(linker, at.operands[1])));
  Indices call = {0};
  vec_push(linker->arena, &call, 0); // the callee
  while ((at = spirv_next(&maths_library.module, at)).op == SpvOpFunctionParameter)
    vec_push(linker->arena, &call,
             write_value(linker, at.op, linked_global(linker, at.type), NO_OPERANDS));
  write_value(linker, SpvOpLabel, 0, NO_OPERANDS);
  Id is_taken = write_value(linker, SpvOpINotEqual, type_id(e, e->unit->i1),
                            OPERANDS(spec_constant_id(e, spec_id, e->unit->i32, 0), word_id(e, 0)));
  Id arms[] = {module_new_id(module), module_new_id(module)}, merge = module_new_id(module);
  write_code(linker, SpvOpSelectionMerge, 0, 0, OPERANDS(merge, SpvSelectionControlMaskNone));
  write_code(linker, SpvOpBranchConditional, 0, 0, OPERANDS(is_taken, arms[1], arms[0]));
  Id results[COUNT_OF(arms)];
  for (size_t i = 0; i < COUNT_OF(arms); i++) {
    call.items[0] = add_copy(linker, (Copy){i ? twin : function, module_new_id(module), i});
    write_code(linker, SpvOpLabel, 0, arms[i], NO_OPERANDS);
    results[i] = write_value(linker, SpvOpFunctionCall, type, operands_in(&call));
    write_code(linker, SpvOpBranch, 0, 0, OPERANDS(merge));
  }
  write_code(linker, SpvOpLabel, 0, merge, NO_OPERANDS);
  Id result =
      write_value(linker, SpvOpPhi, type, OPERANDS(results[0], arms[0], results[1], arms[1]));
  write_code(linker, SpvOpReturnValue, 0, 0, OPERANDS(result));
  write_code(linker, SpvOpFunctionEnd, 0, 0, NO_OPERANDS);
}

static void link_function(Linker *linker, Id function, Id to) {
  bind(linker, function, to);
  vec_push(linker->arena, &linker->functions, function);
}

// NAME has a twin NAME_fused or NAME_ieee when such a device can do its work in fewer instructions.
static void choose_body(Linker *linker, Id function) {
  Unit *unit = linker->e->unit;
  const struct {
    const char *suffix;
    unsigned widths;
    Shortcut for_float;
  } kinds[] = {{"fused", unit->target.fused_fma, SHORTCUT_FUSED32},
               {"ieee", unit->target.ieee_divide_sqrt, SHORTCUT_IEEE32}};
  const char *name = name_of_entry(function);
  unsigned is_double = strstr(name, "_f64") != NULL;
  Copy copy = {function, known(linker, function), false};
  for (size_t i = 0; i < COUNT_OF(kinds) && copy.body == function; i++) {
    Id twin = entry_named(arena_printf(linker->arena, "%s_%s", name, kinds[i].suffix));
    uint32_t spec_id;
    if (twin && kinds[i].widths >> (1 + is_double) & 1) {
      copy.body = twin;
    } else if (twin && offer_shortcut(unit, kinds[i].for_float + is_double, &spec_id)) {
      write_choice(linker, function, twin, copy.id, spec_id);
      return;
    }
  }
  add_copy(linker, copy);
}

static void link_id(Linker *linker, Id id) {
  if (!id || known(linker, id))
    return;
  Module *module = &linker->e->module;
  if (maths_library.module.definitions[id] < maths_library.first_function) {
    link_global(linker, id);
  } else if (definition_of(id).op == SpvOpFunction) {
    link_function(linker, id, module_new_id(module));
    module_name(module, known(linker, id), name_of_entry(id));
  } else {
    bind(linker, id, module_new_id(module));
  }
}

// The algorithms depend on each operation rounding as written, so none has fast-math flags.
static void control_copy(Linker *linker, const SpirvInstruction *instruction, Id result) {
  int width = width_of_type(instruction->type);
  if (width >= 0)
    map_entry(linker->arena, &linker->widths, instruction->result)->number = (unsigned)width + 1;
  if (!instruction->count)
    return;
  Id first = instruction->operands[0];
  uint32_t extended = instruction->op == SpvOpExtInst ? instruction->operands[1] : 0;
  int from = first ? (int)map_find(&linker->widths, first).number - 1 : -1;
  control_operation(linker->e, (FloatOperation){result, instruction->op, extended, from, width,
                                                LLVMFastMathNone});
}

static bool is_fma(const SpirvInstruction *instruction) {
  return instruction->op == SpvOpExtInst && instruction->operands[1] == GLSLstd450Fma;
}

static void copy_instruction(Linker *linker, const SpirvInstruction *instruction, Id result) {
  const bool *is_id = ids_in(linker, instruction);
  link_id(linker, instruction->type);
  for (size_t i = 0; i < instruction->count; i++)
    if (is_id[i])
      link_id(linker, instruction->operands[i]);
  SpvOp op = instruction->op;
  Operands operands = renumbered(linker, instruction, is_id);
  if (is_fma(instruction) && use_fma_instruction(linker->e, width_of_type(instruction->type))) {
    op = (SpvOp)OP_FMA;
    operands = (Operands){operands.items + 2, operands.count - 2}; // after the set and the number
  }
  write_code(linker, op, instruction->type ? known(linker, instruction->type) : 0, result,
             operands);
  if (instruction->type)
    control_copy(linker, instruction, result);
}

static void copy_function(Linker *linker, Copy copy) {
  unsigned *assumptions = &linker->e->unit->records.interface.assumptions, before = *assumptions;
  SpirvInstruction instruction = definition_of(copy.body);
  copy_instruction(linker, &instruction, copy.id);
  while (instruction.op != SpvOpFunctionEnd) {
    instruction = spirv_next(&maths_library.module, instruction);
    link_id(linker, instruction.result);
    copy_instruction(linker, &instruction,
                     instruction.result ? known(linker, instruction.result) : 0);
  }
  if (copy.is_optional) // a host that takes the shortcut vouches for more than this assumes
    *assumptions = before;
}

static void link_declaration(Linker *linker, LLVMValueRef declaration) {
  Emitter *e = linker->e;
  e->module.where = declaration;
  Id entry = entry_named(name_of(declaration));
  Id signature = entry ? definition_of(entry).operands[1] : 0;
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
  for (uint32_t i = 0; i < linker.functions.count && !e->unit->error; i++) {
    linker.copies.count = 0;
    choose_body(&linker, linker.functions.items[i]);
    vec_each(copy, &linker.copies)
      copy_function(&linker, *copy);
  }
}
