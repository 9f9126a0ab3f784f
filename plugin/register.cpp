// Registers Sprig with opt. LLVM-C has no way to do that, hence this one C++ file.
#include "plugin/element.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

using namespace llvm;

namespace {

struct SprigPass : PassInfoMixin<SprigPass> {
  std::string element;

  explicit SprigPass(StringRef element) : element(element) {}

  PreservedAnalyses run(Module &module, ModuleAnalysisManager & /*analyses*/) const {
    if (char *error = element_run(element.c_str(), wrap(&module))) {
      module.getContext().emitError(Twine("sprig: ") + error);
      free(error);
    }
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

bool parseElement(StringRef element, ModulePassManager &passes,
                  ArrayRef<PassBuilder::PipelineElement> /*inner*/) {
  if (!element_is_ours(element.str().c_str()))
    return false;
  passes.addPass(SprigPass(element));
  return true;
}

} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Sprig", SPRIG_VERSION,
          [](PassBuilder &builder) { builder.registerPipelineParsingCallback(parseElement); }};
}
