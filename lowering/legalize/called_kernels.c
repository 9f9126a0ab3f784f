// Gives the callers of a kernel an ordinary copy of it. SPIR-V, "Universal Validation Rules": no
// function may be both an entry point and the target of an OpFunctionCall.
#include "lowering/legalize/passes.h"
#include "utils/llvm_extras.h"

static void make_ordinary(LLVMValueRef function) {
  LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
  each_use(use, function) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsACallInst(user) && LLVMGetCalledValue(user) == function)
      LLVMSetInstructionCallConv(user, LLVMSPIRFUNCCallConv);
  }
}

static bool is_called(LLVMValueRef function) {
  each_use(use, function)
    if (LLVMIsACallInst(LLVMGetUser(use)) && LLVMGetCalledValue(LLVMGetUser(use)) == function)
      return true;
  return false;
}

static PassStatus copy_called_kernels(Unit *unit) {
  bool changed = false;
  each_function(kernel, unit->module) {
    if (!is_kernel(kernel) || LLVMIsDeclaration(kernel) || !is_called(kernel))
      continue;
    LLVMValueRef copy = llvm_clone_function(kernel);
    LLVMSetLinkage(copy, LLVMInternalLinkage);
    for (LLVMUseRef use = LLVMGetFirstUse(kernel), next; use; use = next) {
      next = LLVMGetNextUse(use);
      LLVMValueRef user = LLVMGetUser(use);
      if (!LLVMIsACallInst(user))
        continue;
      unsigned callee = (unsigned)LLVMGetNumOperands(user) - 1;
      if (LLVMGetOperandUse(user, callee) == use)
        LLVMSetOperand(user, callee, copy);
    }
    make_ordinary(copy);
    changed = true;
  }
  return changed_if(changed);
}

const Pass called_kernels_pass = {.name = "called-kernels", .on_module = copy_called_kernels};
