#include "unit/options.h"

// Vulkan, "Vulkan Environment for SPIR-V": the SPIR-V that 1.1, 1.2 and 1.3 take.
static const unsigned vulkan_spirv_versions[] = {3, 5, 6};

// Naming the extension of a feature says that the device has it. `+all` does not.
static unsigned requested_features(const SprigOptions *options) {
  static const struct {
    const char *extension;
    Feature feature;
  } rows[] = {{"SPV_KHR_maximal_reconvergence", FEATURE_MAXIMAL_RECONVERGENCE},
              {"SPV_KHR_subgroup_uniform_control_flow", FEATURE_UNIFORM_CONTROL_FLOW},
              {"SPV_KHR_float_controls2", FEATURE_FLOAT_CONTROLS2}};
  unsigned features = options->has;
  vec_each(item, &options->extensions)
    for (size_t i = 0; i < COUNT_OF(rows); i++)
      if (strcmp(*item + 1, rows[i].extension) == 0)
        features = (features & ~(1U << rows[i].feature)) | (**item == '+') << rows[i].feature;
  return features;
}

static void describe_vulkan_device(Target *target, const SprigOptions *options) {
  target->max_version = vulkan_spirv_versions[options->vulkan_version];
  target->lacks = options->lacks | (target->lacks & ~requested_features(options));
  target->max_push_constants = options->max_push_constants;
  target->fused_fma = options->fused_fma;
  target->ieee_divide_sqrt = options->ieee_divide_sqrt;
  target->denorm_preserve = options->denorm_preserve;
  target->denorm_flush = options->denorm_flush;
}

Target target_for(const SprigOptions *options) {
  Target target = default_target((Api)options->target);
  if (target.api == API_VULKAN)
    describe_vulkan_device(&target, options);
  target_limit_version(&target, options->max_version);
  target.extensions = options->extensions;
  target.quirks &= ~options->no_quirks;
  return target;
}
