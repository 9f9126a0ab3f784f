#include "utils/target.h"

Target target_for(const SprigOptions *options) {
  bool opencl = options->target == API_OPENCL;
  return (Target){
      .api = (Api)options->target,
      .max_version = options->max_version,
      // Longer vectors need Vector16, which implies Kernel (SPIR-V, "Capability").
      .max_lanes = opencl ? 16 : 4,
      .extensions = &options->extensions,
      .links = opencl,
      .physical = opencl,
      .structured = !opencl,
  };
}

static bool is_chosen(const Target *target, const char *extension, bool chosen) {
  vec_each(item, target->extensions)
    if (strcmp(*item + 1, extension) == 0 || strcmp(*item + 1, "all") == 0)
      chosen = **item == '+';
  return chosen;
}

// An OpenCL driver need not have any extension. A Vulkan module uses one only for a device feature
// that the kernel itself needs.
bool target_allows(const Target *target, const char *extension) {
  return is_chosen(target, extension, target->api == API_VULKAN);
}

bool target_prefers(const Target *target, const char *extension) {
  return is_chosen(target, extension, false);
}
