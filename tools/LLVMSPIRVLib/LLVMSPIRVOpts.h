// The options of llvm-spirv's library that Mesa, PoCL and clvk set. See LLVMSPIRVLib.h.
#ifndef SPRIG_LLVMSPIRVOPTS_H
#define SPRIG_LLVMSPIRVOPTS_H

#include "sprig.h"

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace SPIRV {

// As a module's header has them.
enum class VersionNumber : uint32_t {
  SPIRV_1_0 = 0x10000,
  SPIRV_1_1 = 0x10100,
  SPIRV_1_2 = 0x10200,
  SPIRV_1_3 = 0x10300,
  SPIRV_1_4 = 0x10400,
  SPIRV_1_5 = 0x10500,
  SPIRV_1_6 = 0x10600,
  MinimumVersion = SPIRV_1_0,
  MaximumVersion = SPIRV_1_6,
};

enum class ExtensionID : uint32_t {
#define EXT(name) name,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
};

enum class BIsRepresentation : uint32_t {
  OpenCL12 = SPRIG_BUILTINS_OPENCL_1_2,
  OpenCL20 = SPRIG_BUILTINS_OPENCL_2_0,
  SPIRVFriendlyIR = SPRIG_BUILTINS_SPIRV,
};

// The version and the extensions limit what is written. Reading takes any.
struct TranslatorOpts {
  using ExtensionsStatusMap = std::map<ExtensionID, std::optional<bool>>;

  TranslatorOpts() = default;
  TranslatorOpts(VersionNumber latest, ExtensionsStatusMap allowed = {})
      : version(latest), extensions(std::move(allowed)) {}

  void setAllowedToUseExtension(ExtensionID id, bool allowed = true) { extensions[id] = allowed; }
  void enableAllExtensions() {
#define EXT(name) setAllowedToUseExtension(ExtensionID::name);
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  }
  void setPreserveOCLKernelArgTypeMetadataThroughString(bool on) { keeps_argument_types = on; }
  void setDesiredBIsRepresentation(BIsRepresentation wanted) { builtins = wanted; }
  void setSpecConst(uint32_t id, uint64_t bits) {
    spec_ids.push_back(id);
    spec_values.push_back(bits);
  }

  VersionNumber version = VersionNumber::MaximumVersion;
  ExtensionsStatusMap extensions;
  bool keeps_argument_types = false;
  BIsRepresentation builtins = BIsRepresentation::OpenCL12;
  std::vector<uint32_t> spec_ids;
  std::vector<uint64_t> spec_values;
};

} // namespace SPIRV

#endif
