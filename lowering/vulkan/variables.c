#include "lowering/vulkan/variables.h"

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

void specialize_length(Unit *unit, LLVMValueRef variable, uint32_t spec_id) {
  set_metadata(unit, variable, LENGTH_METADATA, numbers_node(unit, &spec_id, 1));
}

void decorate_like(Unit *unit, LLVMValueRef variable, LLVMValueRef model) {
  LLVMValueRef decorations = llvm_get_metadata(model, DECORATIONS_METADATA);
  LLVMValueRef length = llvm_get_metadata(model, LENGTH_METADATA);
  if (decorations)
    set_metadata(unit, variable, DECORATIONS_METADATA, LLVMValueAsMetadata(decorations));
  if (length)
    set_metadata(unit, variable, LENGTH_METADATA, copy_node(unit, length));
}
