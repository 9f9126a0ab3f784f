#include "emit/module.h"

#include "spirv/reader.h"

#include <stdlib.h>

typedef struct Interned {
  struct Interned *next; // with the same hash
  uint64_t variant;
  SpvOp op;
  Id type, id;
  size_t count;
  uint32_t operands[];
} Interned;

void module_write(Module *module, Words *words, SpvOp op, Id type, Id result, Operands operands) {
  if (!words_instruction(words, op, type, result, operands))
    module_refuse(module, "Op%s would be longer than SPIR-V's limit of 65,535 words",
                  grammar_by_value(&grammar_instructions, op)->name);
}

void module_add(Module *module, Section section, SpvOp op, Operands operands) {
  module_write(module, &module->sections[section], op, 0, 0, operands);
}

Id module_define(Module *module, Section section, SpvOp op, Id type, Operands operands) {
  Id id = module_new_id(module);
  module_write(module, &module->sections[section], op, type, id, operands);
  return id;
}

static Interned *intern(Module *module, SpvOp op, Id type, Operands operands, uint64_t variant) {
  uint64_t hash = (uint64_t)op << 32 | type;
  vec_each(operand, &operands)
    hash = (hash ^ hash >> 29) * UINT64_C(0xBF58476D1CE4E5B9) + *operand;
  hash = (hash ^ hash >> 29) * UINT64_C(0xBF58476D1CE4E5B9) + variant;
  MapValue *chain = map_entry(&module->arena, &module->interned, hash ? hash : 1);
  size_t size = operands.count * sizeof(uint32_t);
  for (Interned *old = chain->pointer; old; old = old->next)
    if (old->op == op && old->type == type && old->variant == variant &&
        old->count == operands.count && (!size || memcmp(old->operands, operands.items, size) == 0))
      return old;
  Interned *added = arena_alloc(&module->arena, sizeof *added + size);
  *added = (Interned){
      .next = chain->pointer, .variant = variant, .op = op, .type = type, .count = operands.count};
  if (size)
    memcpy(added->operands, operands.items, size);
  return chain->pointer = added;
}

static Section section_of(SpvOp op) {
  if (op == SpvOpString)
    return SECTION_STRINGS;
  return op == SpvOpExtInstImport ? SECTION_IMPORTS : SECTION_GLOBALS;
}

Id module_intern_variant(Module *module, SpvOp op, Id type, Operands operands, uint64_t variant,
                         bool *is_new) {
  Interned *interned = intern(module, op, type, operands, variant);
  *is_new = !interned->id;
  if (*is_new) {
    interned->id =
        op == SpvOpVariable && module->spare_ids ? module->spare_ids-- : module_new_id(module);
    module_write(module, &module->sections[section_of(op)], op, type, interned->id, operands);
  }
  return interned->id;
}

Id module_intern(Module *module, SpvOp op, Id type, Operands operands) {
  return module_intern_variant(module, op, type, operands, 0, &(bool){false});
}

static Operands string_alone(Module *module, const char *text) {
  return with_string(&module->unit->scratch, NO_OPERANDS, text, NO_OPERANDS);
}

Id module_string(Module *module, const char *text) {
  return module_intern(module, SpvOpString, 0, string_alone(module, text));
}

Id module_import(Module *module, const char *instruction_set) {
  return module_intern(module, SpvOpExtInstImport, 0, string_alone(module, instruction_set));
}

void module_name(Module *module, Id target, const char *name) {
  Operands operands = with_string(&module->unit->scratch, OPERANDS(target), name, NO_OPERANDS);
  if (*name && operands.count < LONGEST_INSTRUCTION) // a name has no meaning, so it may be lost
    module_add(module, SECTION_NAMES, SpvOpName, operands);
}

// A target may have one of these for each attribute, or each level of cache.
static bool repeats_by_first_operand(uint32_t decoration) {
  return decoration == SpvDecorationFuncParamAttr || decoration == DECORATION_LOAD_CACHE ||
         decoration == DECORATION_STORE_CACHE;
}

static bool is_decorated(Module *module, Id target, SpvDecoration decoration, Operands operands) {
  enum { TARGET = 1, DECORATION, FIRST_OPERAND };
  const Words *section = &module->sections[SECTION_DECORATIONS];
  size_t at = module->decorations_of_last;
  if (at == section->count || section->items[at + TARGET] != target)
    at = module->decorations_of_last = section->count;
  for (; at < section->count; at += section->items[at] >> SpvWordCountShift) {
    const uint32_t *old = section->items + at;
    if ((old[0] & SpvOpCodeMask) == SpvOpDecorate && old[TARGET] == target &&
        old[DECORATION] == decoration && decoration != SpvDecorationUserSemantic &&
        (!repeats_by_first_operand(decoration) || old[FIRST_OPERAND] == operands.items[0]))
      return true;
  }
  return false;
}

void module_decorate(Module *module, Id target, SpvDecoration decoration, Operands operands) {
  if (module->unit->error || is_decorated(module, target, decoration, operands))
    return;
  const GrammarEntry *entry = grammar_by_value(&grammar_decorations, decoration);
  require_entry(module, entry);
  Indices list = {0};
  push_operands(&module->unit->scratch, &list, OPERANDS(target, decoration));
  push_operands(&module->unit->scratch, &list, operands);
  module_add(module, SECTION_DECORATIONS,
             require_if_takes_ids(module, entry) ? SpvOpDecorateId : SpvOpDecorate,
             operands_in(&list));
}

static void write_header(Module *module, Words *binary) {
  enum { UNREGISTERED_GENERATOR = 0, SCHEMA = 0 };
  const uint32_t header[] = {SpvMagicNumber, 1 << 16 | module->version << 8, UNREGISTERED_GENERATOR,
                             module->last_id + 1, SCHEMA};
  words_append(binary, header, COUNT_OF(header));
  bool has_half = module_has_capability(module, SpvCapabilityFloat16);
  vec_each(capability, &module->capabilities)
    if (*capability != SpvCapabilityFloat16Buffer || !has_half)
      module_write(module, binary, SpvOpCapability, 0, 0, OPERANDS(*capability));
  vec_each(extension, &module->extensions)
    module_write(module, binary, SpvOpExtension, 0, 0, string_alone(module, *extension));
}

uint32_t *module_finish(Module *module, size_t *count) {
  module->where = NULL;
  if (module->last_id >= SPIRV_LARGEST_BOUND)
    module_refuse(module, "the module needs more than SPIR-V's limit of 4,194,303 ids");
  if (module->unit->error)
    return NULL;
  // The functions are most of a module, so the rest joins them in their buffer.
  Words front = {0}, binary = module->sections[SECTION_FUNCTIONS];
  module->sections[SECTION_FUNCTIONS] = (Words){0};
  write_header(module, &front);
  for (Section section = 0; section < SECTION_COUNT; section++)
    words_append(section < SECTION_FUNCTIONS ? &front : &binary, module->sections[section].items,
                 module->sections[section].count);
  words_prepend(&binary, front.items, front.count);
  free(front.items);
  *count = binary.count;
  return binary.items;
}

void module_free(Module *module) {
  for (Section section = 0; section < SECTION_COUNT; section++)
    free(module->sections[section].items);
  arena_free(&module->arena);
}
