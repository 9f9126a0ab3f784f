#include "unit/options.h"

// Vulkan, "Vulkan Environment for SPIR-V": the SPIR-V that 1.1, 1.2 and 1.3 take.
static const unsigned vulkan_spirv_versions[] = {3, 5, 6};

// Naming the extension of a feature says that the device has it. `+all` says so only of
// integer dot products, which every Vulkan 1.3 device has.
static FeatureSet requested_features(const SprigOptions *options) {
  static const struct {
    const char *extension;
    Feature feature;
  } rows[] = {{"SPV_KHR_maximal_reconvergence", FEATURE_MAXIMAL_RECONVERGENCE},
              {"SPV_KHR_subgroup_uniform_control_flow", FEATURE_UNIFORM_CONTROL_FLOW},
              {"SPV_KHR_float_controls2", FEATURE_FLOAT_CONTROLS2},
              {"SPV_KHR_integer_dot_product", FEATURE_INTEGER_DOT},
              {"all", FEATURE_INTEGER_DOT}};
  FeatureSet features = options->has;
  vec_each(item, &options->extensions)
    for (size_t i = 0; i < COUNT_OF(rows); i++)
      if (strcmp(*item + 1, rows[i].extension) == 0)
        features = **item == '+' ? features | FEATURE_BIT(rows[i].feature)
                                 : features & ~FEATURE_BIT(rows[i].feature);
  return features;
}

static unsigned overridden(unsigned bits, unsigned set, unsigned cleared) {
  return (bits | set) & ~cleared;
}

// Of two options that contradict each other, the safer holds.
static void take_claims(Target *target, const SprigOptions *options) {
  target->quirks = (target->quirks & ~options->no_quirks) | options->quirks;
  if (target->api != API_VULKAN)
    return;
  target->lacks = options->lacks | (target->lacks & ~requested_features(options));
  target->fused_fma = overridden(target->fused_fma, options->fused_fma, options->no_fused_fma);
  target->ieee_divide_sqrt =
      overridden(target->ieee_divide_sqrt, options->ieee_divide_sqrt, options->no_ieee_divide_sqrt);
  target->denorm_preserve =
      (target->denorm_preserve & ~options->denorm_flush) | options->denorm_preserve;
  target->denorm_flush = (target->denorm_flush & ~options->denorm_preserve) | options->denorm_flush;
}

// What no option has settled, if a host can find the constants. Subnormal numbers that must be kept
// stay with the library.
static unsigned open_shortcuts(const Target *target, const SprigOptions *options) {
  enum { FLOAT_AND_DOUBLE = 3 };
  if (options->device || (options->no_reflection && !options->reflect))
    return 0;
  unsigned fused = ~(target->fused_fma | options->no_fused_fma | target->denorm_preserve);
  unsigned ieee =
      ~(target->ieee_divide_sqrt | options->no_ieee_divide_sqrt | target->denorm_preserve);
  unsigned quirks = target->quirks & ~options->quirks;
  return (fused >> 1 & FLOAT_AND_DOUBLE) << SHORTCUT_FUSED32 |
         (ieee >> 1 & FLOAT_AND_DOUBLE) << SHORTCUT_IEEE32 |
         (quirks >> QUIRK_LOOP_RESULTS & 1) << SHORTCUT_LOOP_RESULTS |
         (quirks >> QUIRK_IDLE_WORK_ITEMS & 1) << SHORTCUT_IDLE_WORK_ITEMS;
}

static void describe_vulkan_device(Target *target, const SprigOptions *options) {
  target->max_version = vulkan_spirv_versions[options->vulkan_version];
  target->max_push_constants = options->max_push_constants;
  target->min_sub_group_size = options->sub_group_sizes[0];
  target->max_sub_group_size = options->sub_group_sizes[1];
  for (unsigned width = 0; width <= FEATURE_FMA64 - FEATURE_FMA16; width++)
    target->fused_fma |= (unsigned)target_has_fma_instruction(target, (int)width) << width;
  target->shortcuts = open_shortcuts(target, options);
}

Target target_for(const SprigOptions *options) {
  Target target = default_target((Api)options->target);
  unsigned quirks_of_api = target.quirks;
  target.extensions = options->extensions;
  target.max_parameters = options->max_parameters;
  if (options->device)
    take_claims(&target, options->device);
  take_claims(&target, options);
  target.quirks &= quirks_of_api;
  if (target.api == API_VULKAN)
    describe_vulkan_device(&target, options);
  target_limit_version(&target, options->max_version);
  return target;
}
