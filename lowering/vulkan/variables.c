#include "lowering/vulkan/variables.h"

#include "lowering/edit.h"
#include "utils/llvm_extras.h"

#define DECORATIONS_METADATA "spirv.Decorations"

LLVMValueRef add_external_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name) {
  return LLVMAddGlobalInAddressSpace(unit->module, type, name, space);
}

LLVMValueRef add_internal_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name, LLVMValueRef initializer) {
  LLVMValueRef variable = add_external_variable(unit, type, space, name);
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  LLVMSetInitializer(variable, initializer ? initializer : LLVMGetUndef(type));
  return variable;
}

static LLVMMetadataRef numbers_node(Unit *unit, const uint32_t *numbers, unsigned count) {
  LLVMMetadataRef *operands = arena_array(&unit->scratch, LLVMMetadataRef, count);
  for (unsigned i = 0; i < count; i++)
    operands[i] = LLVMValueAsMetadata(LLVMConstInt(unit->i32, numbers[i], false));
  return LLVMMDNodeInContext2(unit->llvm, operands, count);
}

static void set_metadata(Unit *unit, LLVMValueRef variable, const char *kind,
                         LLVMMetadataRef node) {
  LLVMGlobalSetMetadata(variable, LLVMGetMDKindIDInContext(unit->llvm, kind, strlen(kind)), node);
}

// Not LLVMValueAsMetadata: as a value, a node of one constant has turned into that constant.
static LLVMMetadataRef copy_node(Unit *unit, LLVMValueRef node) {
  Values numbers = metadata_operands(&unit->scratch, node);
  LLVMMetadataRef *operands = arena_array(&unit->scratch, LLVMMetadataRef, numbers.count);
  for (unsigned i = 0; i < numbers.count; i++)
    operands[i] = LLVMValueAsMetadata(numbers.items[i]);
  return LLVMMDNodeInContext2(unit->llvm, operands, numbers.count);
}

static void add_decoration(Unit *unit, LLVMValueRef variable, const uint32_t *words,
                           unsigned count) {
  Values old = metadata_of(&unit->scratch, variable, DECORATIONS_METADATA);
  LLVMMetadataRef *nodes = arena_array(&unit->scratch, LLVMMetadataRef, old.count + 1);
  for (uint32_t i = 0; i < old.count; i++)
    nodes[i] = copy_node(unit, old.items[i]);
  nodes[old.count] = numbers_node(unit, words, count);
  set_metadata(unit, variable, DECORATIONS_METADATA,
               LLVMMDNodeInContext2(unit->llvm, nodes, old.count + 1));
}

void decorate(Unit *unit, LLVMValueRef variable, SpvDecoration decoration) {
  add_decoration(unit, variable, (uint32_t[]){decoration}, 1);
}

void decorate_with(Unit *unit, LLVMValueRef variable, SpvDecoration decoration, uint32_t number) {
  add_decoration(unit, variable, (uint32_t[]){decoration, number}, 2);
}

void bind_variable(Unit *unit, LLVMValueRef variable, uint32_t set, uint32_t binding) {
  decorate_with(unit, variable, SpvDecorationDescriptorSet, set);
  decorate_with(unit, variable, SpvDecorationBinding, binding);
}

bool has_decoration(Unit *unit, LLVMValueRef variable, SpvDecoration decoration) {
  Values nodes = metadata_of(&unit->scratch, variable, DECORATIONS_METADATA);
  vec_each(node, &nodes) {
    Values words = metadata_operands(&unit->scratch, *node);
    if (words.count && words.items[0] == LLVMConstInt(unit->i32, decoration, false))
      return true;
  }
  return false;
}

uint32_t take_spec_ids(Unit *unit, uint32_t count) {
  uint32_t first = unit->interface.next_spec_id;
  if (__builtin_add_overflow(first, count, &unit->interface.next_spec_id))
    unit_error(unit, NULL, "--first-spec-id=%u leaves too few ids for the module's constants",
               unit->options->first_spec_id);
  return first;
}

LLVMValueRef build_spec_constant(Unit *unit, uint32_t id, int initial) {
  return build_named_call(
      unit, "__spirv_SpecConstant", unit->i32,
      ARGUMENTS(LLVMConstInt(unit->i32, id, false), const_integer(unit->i32, initial)));
}

void specialize_length(Unit *unit, LLVMValueRef variable, uint32_t spec_id, uint32_t units) {
  set_metadata(unit, variable, LENGTH_METADATA,
               numbers_node(unit, (uint32_t[]){spec_id, units}, 2));
}

void decorate_like(Unit *unit, LLVMValueRef variable, LLVMValueRef model) {
  LLVMValueRef decorations = llvm_get_metadata(model, DECORATIONS_METADATA);
  if (decorations)
    set_metadata(unit, variable, DECORATIONS_METADATA, LLVMValueAsMetadata(decorations));
}
