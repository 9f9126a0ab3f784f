// A pointer stays in its root, so loads through it can share one branch to the roots. A later load
// moves up into the arms of an earlier one, with the arithmetic for its address, if nothing between
// them may write.
#include "analysis/intrinsics.h"
#include "lowering/build/edit.h"
#include "lowering/vulkan/pointers/pointers.h"

enum {
  MOST_LOADS = 16, // whose results all take registers at once
  FARTHEST = 256,  // in instructions; it bounds the work for each load
};

static bool is_plain_load(LLVMValueRef instruction) {
  return LLVMIsALoadInst(instruction) && !LLVMGetVolatile(instruction) && !is_atomic(instruction);
}

// A GEP without `inbounds` may take a pointer that was an integer to another root.
static bool keeps_root(LLVMValueRef pointer, bool is_unknown) {
  return LLVMIsAGetElementPtrInst(pointer) && (!is_unknown || LLVMIsInBounds(pointer));
}

Run start_run(LLVMValueRef access, bool is_unknown) {
  if (!is_plain_load(access))
    return (Run){0};
  LLVMValueRef base = LLVMGetOperand(access, 0);
  for (unsigned steps = 0; steps < FARTHEST && keeps_root(base, is_unknown); steps++)
    base = LLVMGetOperand(base, 0);
  return (Run){base, is_unknown, .loads = 1};
}

static bool is_arithmetic(LLVMValueRef instruction) {
  return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
         LLVMIsACmpInst(instruction) || LLVMIsASelectInst(instruction) ||
         LLVMIsAFreezeInst(instruction) || LLVMIsAExtractElementInst(instruction);
}

// Whether the instruction surely goes on to the next, and leaves memory as it was.
static bool can_be_passed(LLVMValueRef instruction) {
  if (LLVMIsACallInst(instruction))
    return !is_void(LLVMTypeOf(instruction)) && intrinsic_of(instruction) != INTRINSIC_NONE;
  return is_plain_load(instruction) ||
         !(is_access(LLVMGetInstructionOpcode(instruction)) || LLVMIsAFenceInst(instruction));
}

// Lists, last first, the instructions of the block that `address` is computed from.
static bool find_moved(Arena *arena, LLVMValueRef access, LLVMValueRef address, Values *moved) {
  Map needed = {0};
  map_put_number(arena, &needed, address, true);
  unsigned distance = 0;
  for (LLVMValueRef at = access; (at = LLVMGetPreviousInstruction(at));) {
    if (++distance > FARTHEST || !can_be_passed(at))
      return false;
    if (!map_get_number(&needed, at))
      continue;
    if (!is_arithmetic(at))
      return false;
    vec_push(arena, moved, at);
    for (unsigned i = (unsigned)LLVMGetNumOperands(at); i--;)
      map_put_number(arena, &needed, LLVMGetOperand(at, i), true);
  }
  return true;
}

static bool are_equal(const RootList *a, const RootList *b) {
  return a->count == b->count &&
         memcmp((const void *)a->items, (const void *)b->items, a->count * sizeof(Root *)) == 0;
}

bool join_run(Unit *unit, Run *run, LLVMValueRef access, Location location,
              const RootList *targets) {
  LLVMValueRef address = location.id ? location.offset.index : location.address;
  Values moved = {0};
  if (!run->base || !address || run->loads == MOST_LOADS ||
      LLVMGetInstructionParent(access) != run->join ||
      start_run(access, run->is_unknown).base != run->base || !are_equal(&run->targets, targets) ||
      !find_moved(&unit->scratch, access, address, &moved))
    return false;
  build_before(unit, run->choice);
  while (moved.count) {
    LLVMValueRef instruction = vec_pop(&moved);
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilder(unit->builder, instruction);
  }
  run->loads++;
  return true;
}
