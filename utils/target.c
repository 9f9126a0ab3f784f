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

// An OpenCL driver need not have any extension. A Vulkan module uses one only for a device feature
// that the kernel itself needs.
bool target_allows(const Target *target, const char *extension) {
  bool allowed = target->api == API_VULKAN;
  vec_each(item, target->extensions)
    if (strcmp(*item + 1, extension) == 0 || strcmp(*item + 1, "all") == 0)
      allowed = **item == '+';
  return allowed;
}
