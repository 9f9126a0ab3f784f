// Rebuilding a module with other pointer types, which LLVM-C cannot do.
#pragma once

#include <llvm-c/Core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ModuleMapping {
  void *context;
  LLVMTypeRef (*type)(void *context, LLVMTypeRef type); // never given a function's type
  unsigned (*variable_space)(void *context, unsigned space);
} ModuleMapping;

// Maps every type in the module, in signatures and variables too. Functions move to address space
// 0. An alloca, and a cast between two spaces that became one, are left for the caller to mend.
void llvm_map_module(LLVMModuleRef module, ModuleMapping mapping);

#ifdef __cplusplus
}
#endif
