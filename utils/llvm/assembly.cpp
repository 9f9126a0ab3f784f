#include "utils/llvm/assembly.h"

#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Error.h>

using namespace llvm;

bool llvm_constraints_fit(LLVMTypeRef signature, const char *constraints) {
  return !errorToBool(InlineAsm::verify(unwrap<FunctionType>(signature), constraints));
}
