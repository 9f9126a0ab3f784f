#include "utils/target.h"

Target target_for(const SprigOptions *options) {
  bool opencl = options->target == API_OPENCL;
  return (Target){
      .api = (Api)options->target,
      .max_version = options->max_version,
      // Longer vectors need Vector16, which implies Kernel (SPIR-V, "Capability").
      .max_lanes = opencl ? 16 : 4,
      .links = opencl,
  };
}
