#include "utils/llvm/linker.h"

#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

struct ModuleLinker : llvm::Linker {
  using Linker::Linker;
};

ModuleLinker *llvm_open_linker(LLVMModuleRef destination) {
  return new ModuleLinker(*llvm::unwrap(destination));
}

bool llvm_link(ModuleLinker *linker, LLVMModuleRef source) {
  return !linker->linkInModule(std::unique_ptr<llvm::Module>(llvm::unwrap(source)));
}

void llvm_close_linker(ModuleLinker *linker) { delete linker; }
