// The work-items that a barrier or a group operation brings together.
#pragma once

#include "analysis/callee.h"

static inline bool is_barrier(const Callee *callee) {
  return callee->form == FORM_BARRIER ||
         (callee->form == FORM_INSTRUCTION && callee->op == SpvOpControlBarrier);
}

// OpenCL C tells it by the name, and a __spirv_ call by its first argument. SpvScopeMax when that
// is no constant.
static inline SpvScope execution_scope(LLVMValueRef call, const Callee *callee) {
  if (callee->form != FORM_INSTRUCTION)
    return callee->scope;
  LLVMValueRef scope = LLVMGetOperand(call, 0);
  return LLVMIsAConstantInt(scope) ? (SpvScope)LLVMConstIntGetZExtValue(scope) : SpvScopeMax;
}
