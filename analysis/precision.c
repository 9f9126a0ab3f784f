#include "analysis/precision.h"

int float_width_index(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(scalar_of(type))) {
  case LLVMHalfTypeKind:
    return 0;
  case LLVMFloatTypeKind:
    return 1;
  case LLVMDoubleTypeKind:
    return 2;
  default:
    return -1;
  }
}

// No device promises a quotient within less than 2.5 ULP, so a tighter bound takes the exact one.
bool may_be_inexact(Unit *unit, LLVMValueRef instruction) {
  if (!is_single(instruction))
    return false;
  Values bound = metadata_of(&unit->scratch, instruction, "fpmath");
  LLVMBool is_rounded;
  return bound.count && bound.items[0] && LLVMIsAConstantFP(bound.items[0]) &&
         LLVMConstRealGetDouble(bound.items[0], &is_rounded) >= 2.5;
}

bool may_be_approximate(LLVMValueRef instruction) {
  return fast_math_flags(instruction) & (LLVMFastMathApproxFunc | LLVMFastMathAllowReciprocal);
}
