// The calls of llvm-spirv's library that Mesa, PoCL and clvk make, passed on to sprig.h.
#ifndef SPRIG_LLVMSPIRVLIB_H
#define SPRIG_LLVMSPIRVLIB_H

#include "LLVMSPIRVOpts.h"

#include <iostream>
#include <iterator>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <memory>
#include <string>

namespace SPIRV::detail {

using Result = std::unique_ptr<SprigResult, decltype(&sprig_result_destroy)>;
using Options = std::unique_ptr<SprigOptions, decltype(&sprig_options_destroy)>;

inline bool succeeded(const char *error, std::string &message) {
  if (error)
    message = error;
  return !error;
}

inline std::string contents(std::istream &in) { return {std::istreambuf_iterator<char>(in), {}}; }

// Returns NULL, or what is wrong.
inline const char *set_options(SprigOptions *options, const TranslatorOpts &given) {
  static const char *const names[] = {
#define EXT(name) #name,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  };
  std::string extensions = "-all";
  for (const auto &[id, allowed] : given.extensions)
    if (allowed.value_or(false))
      extensions += std::string(",+") + names[static_cast<uint32_t>(id)];
  sprig_options_set(options, "spirv-ext", extensions.c_str());
  if (given.keeps_argument_types)
    sprig_options_set(options, "kernel-arg-strings", nullptr);
  const std::string version =
      "1." + std::to_string(static_cast<uint32_t>(given.version) >> 8 & 0xFF);
  return sprig_options_set(options, "spirv-max-version", version.c_str());
}

} // namespace SPIRV::detail

namespace llvm {

// Lowers the module in place.
inline bool writeSpirv(Module *module, const SPIRV::TranslatorOpts &given, std::ostream &out,
                       std::string &error) {
  using namespace SPIRV::detail;
  const Options options(sprig_options_create(), sprig_options_destroy);
  if (!succeeded(set_options(options.get(), given), error))
    return false;
  const Result result(sprig_translate(wrap(module), options.get()), sprig_result_destroy);
  if (!succeeded(sprig_result_error(result.get()), error))
    return false;
  size_t count;
  const uint32_t *words = sprig_result_words(result.get(), &count);
  out.write(reinterpret_cast<const char *>(words),
            static_cast<std::streamsize>(count * sizeof *words));
  return succeeded(out ? nullptr : "the module could not be written", error);
}

// The module is the caller's to delete.
inline bool readSpirv(LLVMContext &context, const SPIRV::TranslatorOpts &given, std::istream &in,
                      Module *&module, std::string &error) {
  using namespace SPIRV::detail;
  const std::string bytes = contents(in);
  const Result result(sprig_read_spirv(wrap(&context), "SPIR-V", bytes.data(), bytes.size(),
                                       static_cast<SprigBuiltins>(given.builtins),
                                       given.spec_ids.data(), given.spec_values.data(),
                                       given.spec_ids.size()),
                      sprig_result_destroy);
  module = unwrap(sprig_result_module(result.get()));
  return succeeded(sprig_result_error(result.get()), error);
}

// Without options, every extension is allowed.
inline bool writeSpirv(Module *module, std::ostream &out, std::string &error) {
  SPIRV::TranslatorOpts options;
  options.enableAllExtensions();
  return writeSpirv(module, options, out, error);
}

inline bool readSpirv(LLVMContext &context, std::istream &in, Module *&module, std::string &error) {
  return readSpirv(context, {}, in, module, error);
}

struct SpecConstInfoTy {
  uint32_t ID, Size; // in bytes
  std::string Type;  // such as "i32"
};

inline bool getSpecConstInfo(std::istream &in, std::vector<SpecConstInfoTy> &constants) {
  using namespace SPIRV::detail;
  const std::string bytes = contents(in);
  const Result result(sprig_list_spec_constants("SPIR-V", bytes.data(), bytes.size()),
                      sprig_result_destroy);
  uint32_t id, size;
  for (size_t i = 0; const char *type = sprig_result_spec_constant(result.get(), i, &id, &size);
       i++)
    constants.push_back({id, size, type});
  return !sprig_result_error(result.get());
}

} // namespace llvm

#endif
