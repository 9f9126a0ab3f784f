// The GEP that points to an element of a root. One that is the same all through a function is built
// once, at its top: unrolled code has thousands of accesses to the same few elements.
#include "lowering/build/edit.h"
#include "lowering/vulkan/pointers/address.h"
#include "utils/llvm/extras.h"

typedef struct Chain {
  struct Chain *next; // with the same key
  LLVMValueRef variable, gep;
  LLVMTypeRef element;
  ScaledOffset offset;
} Chain;

static LLVMValueRef build_lane_number(Unit *unit, ScaledOffset offset, LLVMTypeRef vector) {
  if (offset.scale % (int64_t)size_of(unit, vector) == 0)
    offset.index = NULL;
  LLVMValueRef lane = build_quotient(unit, offset, (uint32_t)size_of(unit, scalar_of(vector)));
  return LLVMBuildAnd(unit->builder, lane, const_integer(unit->i32, lanes_of(vector) - 1), "");
}

static LLVMValueRef build_gep(Unit *unit, Location location, LLVMValueRef variable,
                              LLVMTypeRef element) {
  LLVMTypeRef type = LLVMIsAAllocaInst(variable) ? LLVMGetAllocatedType(variable)
                                                 : LLVMGlobalGetValueType(variable);
  LLVMValueRef zero = LLVMConstNull(unit->i32);
  bool is_buffer = !location.root->element;
  LLVMTypeRef whole = is_buffer ? element : location.root->element;
  LLVMValueRef index = build_quotient(unit, location.offset, (uint32_t)size_of(unit, whole));
  // Code that never runs may be out of bounds, but validators refuse that of a constant.
  uint64_t length = is_buffer || !member_count(type) ? INT32_MAX : member_count(type);
  if (LLVMIsAConstantInt(index) && LLVMConstIntGetZExtValue(index) >= length)
    index = zero;
  if (is_buffer)
    return llvm_build_gep(unit->builder, type, variable, ARGUMENTS(zero, zero, index));
  if (whole == element)
    return llvm_build_gep(unit->builder, type, variable, ARGUMENTS(zero, index));
  LLVMValueRef lane = build_lane_number(unit, location.offset, whole);
  return llvm_build_gep(unit->builder, type, variable, ARGUMENTS(zero, index, lane));
}

static LLVMValueRef build_at_top(Pointers *pointers, Instance *instance, Location location,
                                 LLVMValueRef variable, LLVMTypeRef element) {
  Unit *unit = pointers->unit;
  LLVMBuilderRef own = unit->builder;
  unit->builder = pointers->top_builder;
  LLVMValueRef next = instance->last_chain
                          ? LLVMGetNextInstruction(instance->last_chain)
                          : LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(instance->function));
  while (LLVMIsAAllocaInst(next))
    next = LLVMGetNextInstruction(next);
  LLVMPositionBuilderBefore(unit->builder, next);
  instance->last_chain = build_gep(unit, location, variable, element);
  unit->builder = own;
  return instance->last_chain;
}

LLVMValueRef build_chain(Pointers *pointers, Instance *instance, Location location,
                         LLVMTypeRef element) {
  LLVMValueRef variable =
      view_of(pointers, location.root, location.root->element ? location.root->element : element);
  ScaledOffset offset = location.offset;
  if (offset.index && !LLVMIsAArgument(offset.index))
    return build_gep(pointers->unit, location, variable, element);
  uint64_t key = ((uintptr_t)variable + 31 * (uintptr_t)offset.index) ^ (uint64_t)offset.constant
                                                                            << 40;
  MapValue *first = map_entry(pointers->arena, &instance->chains, key | 1);
  for (const Chain *chain = first->pointer; chain; chain = chain->next)
    if (chain->variable == variable && chain->element == element &&
        chain->offset.index == offset.index && chain->offset.scale == offset.scale &&
        chain->offset.constant == offset.constant)
      return chain->gep;
  Chain added = {first->pointer, variable,
                 build_at_top(pointers, instance, location, variable, element), element, offset};
  first->pointer = arena_copy(pointers->arena, &added, sizeof added);
  return added.gep;
}
