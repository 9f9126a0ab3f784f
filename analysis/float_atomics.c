#include "analysis/float_atomics.h"

bool is_float_update(LLVMValueRef access) {
  return LLVMIsAAtomicRMWInst(access) && is_float(LLVMTypeOf(access)) &&
         LLVMGetAtomicRMWBinOp(access) != LLVMAtomicRMWBinOpXchg;
}

bool is_float_sum(LLVMValueRef update) {
  LLVMAtomicRMWBinOp op = LLVMGetAtomicRMWBinOp(update);
  return op == LLVMAtomicRMWBinOpFAdd || op == LLVMAtomicRMWBinOpFSub;
}

static bool is_double(const Unit *unit, LLVMValueRef update) {
  return size_of(unit, LLVMTypeOf(update)) == sizeof(uint64_t);
}

Feature float_update_feature(const Unit *unit, LLVMValueRef update, bool is_local) {
  static const Feature adding[2][2] = {{FEATURE_BUFFER_ADD32, FEATURE_BUFFER_ADD64},
                                       {FEATURE_SHARED_ADD32, FEATURE_SHARED_ADD64}};
  static const Feature comparing[2][2] = {{FEATURE_BUFFER_MIN_MAX32, FEATURE_BUFFER_MIN_MAX64},
                                          {FEATURE_SHARED_MIN_MAX32, FEATURE_SHARED_MIN_MAX64}};
  return (is_float_sum(update) ? adding : comparing)[is_local][is_double(unit, update)];
}

// Some builtins take only generic pointers, so look a short way back for the cast.
static AddressSpace space_behind(LLVMValueRef pointer) {
  enum { MOST_STEPS = 8 };
  for (int step = 0; step < MOST_STEPS && space_of(pointer) == SPACE_GENERIC; step++)
    if (LLVMIsAAddrSpaceCastInst(pointer) || LLVMIsAGetElementPtrInst(pointer) ||
        (LLVMIsAConstantExpr(pointer) && is_pointer(LLVMTypeOf(LLVMGetOperand(pointer, 0)))))
      pointer = LLVMGetOperand(pointer, 0);
  return space_of(pointer);
}

bool has_float_update(const Unit *unit, LLVMValueRef update) {
  const Target *target = &unit->target;
  // An atomic unit need not heed the shader's mode for subnormal numbers.
  if ((target->denorm_preserve | target->denorm_flush) >> (1 + is_double(unit, update)) & 1)
    return false;
  AddressSpace space = space_behind(LLVMGetOperand(update, 0));
  bool in_buffer = target_has(target, float_update_feature(unit, update, false));
  bool in_local = target_has(target, float_update_feature(unit, update, true));
  if (space == SPACE_GLOBAL || space == SPACE_STORAGE_BUFFER)
    return in_buffer;
  return in_local && (space == SPACE_LOCAL || in_buffer);
}
