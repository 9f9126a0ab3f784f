#include "analysis/matrices.h"

bool signature_has(LLVMValueRef function, bool (*test)(LLVMTypeRef)) {
  for (LLVMValueRef each = LLVMGetFirstParam(function); each; each = LLVMGetNextParam(each))
    if (test(LLVMTypeOf(each)))
      return true;
  return test(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

bool any_signature_has(const Unit *unit, bool (*test)(LLVMTypeRef)) {
  each_function(function, unit->module)
    if (LLVMGetFirstUse(function) && signature_has(function, test))
      return true;
  return false;
}
