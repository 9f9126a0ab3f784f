// Registers Sprig with opt, llc and clang. LLVM-C has no way to do that, hence this C++ file.
#include "plugin/element.h"
#include "utils/llvm/version.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include PASS_PLUGIN_HEADER

using namespace llvm;

namespace {

void report(Module &module, char *error) {
  if (error)
    module.getContext().emitError(Twine("sprig: ") + error);
  free(error);
}

// As an analysis that only Sprig's elements preserve, the records go when another pass edits the
// IR.
struct RecordsAnalysis : AnalysisInfoMixin<RecordsAnalysis> {
  static inline AnalysisKey Key; // NOLINT(readability-identifier-naming): LLVM's name for it
  struct Result {
    std::unique_ptr<KeptRecords, decltype(&records_destroy)> records;
  };

  static Result run(Module & /*module*/, ModuleAnalysisManager & /*analyses*/) {
    return {{records_create(), records_destroy}};
  }
};

struct SprigPass : PassInfoMixin<SprigPass> {
  std::string element;

  explicit SprigPass(StringRef element) : element(element) {}

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) const {
    analyses.registerPass([] { return RecordsAnalysis(); });
    KeptRecords *records = analyses.getResult<RecordsAnalysis>(module).records.get();
    report(module, element_run(element.c_str(), wrap(&module), records));
    PreservedAnalyses kept;
    kept.preserve<RecordsAnalysis>();
    return kept;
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

// -spirv-ext belongs to the back end that Sprig replaces, and its value cannot be read from
// outside. So Sprig's option of that name takes its place. Returns whether it was given already.
bool withdrawBackEndOption() {
  cl::Option *option = cl::getRegisteredOptions().lookup("spirv-ext");
  if (!option)
    return false;
  option->removeArgument();
  return option->getNumOccurrences();
}

struct BackEndOptions {
  bool extensions_came_early = withdrawBackEndOption();
  cl::list<std::string> extensions{"spirv-ext", cl::CommaSeparated,
                                   cl::desc("SPIR-V extensions that Sprig may use")};
  cl::list<std::string> settings{"sprig", cl::value_desc("name=value;..."),
                                 cl::desc("Options for Sprig as the SPIR-V back end")};

  std::string text(CodeGenFileType type) const {
    std::string options = type == CodeGenFileType::AssemblyFile ? "assembly;" : "";
    for (const std::string &extension : extensions)
      options += "spirv-ext=" + (extension == "all" ? "+all" : extension) + ";";
    return options + join(settings, ";");
  }
};

// Where the host's own back end stays, it keeps its option, and -sprig is an unknown one.
const auto back_end = portable::can_replace_back_end ? std::make_unique<BackEndOptions>() : nullptr;

void writeTo(void *stream, const char *bytes, size_t size) {
  static_cast<raw_pwrite_stream *>(stream)->write(bytes, size);
}

[[maybe_unused]] bool generateCode(Module &module, TargetMachine & /*machine*/,
                                   CodeGenFileType type, raw_pwrite_stream &stream) {
  if (!element_generates_for(LLVMGetTarget(wrap(&module))))
    return false;
  raw_null_ostream nowhere;
  raw_pwrite_stream *destination = type == CodeGenFileType::Null ? &nowhere : &stream;
  if (back_end->extensions_came_early)
    module.getContext().emitError("sprig: give -spirv-ext after -load-pass-plugin");
  else
    report(module,
           element_generate(back_end->text(type).c_str(), wrap(&module), writeTo, destination));
  return true;
}

} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Sprig", SPRIG_VERSION,
          [](PassBuilder &builder) { builder.registerPipelineParsingCallback(parseElement); },
          BACK_END_HOOK(generateCode)};
}
