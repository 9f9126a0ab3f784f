// A linker that serves many modules. LLVMLinkModules2 makes one for each, and each surveys all that
// has been linked so far.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ModuleLinker ModuleLinker;

ModuleLinker *llvm_open_linker(LLVMModuleRef destination);
// Destroys `source`. A failure goes to the context's diagnostic handler, and gives false.
bool llvm_link(ModuleLinker *linker, LLVMModuleRef source);
void llvm_close_linker(ModuleLinker *linker);

#ifdef __cplusplus
}
#endif
