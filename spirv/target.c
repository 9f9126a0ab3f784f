#include "spirv/target.h"

#include "spirv/vulkan_environment.h"

#include <ctype.h>
#include <sys/param.h>

// Vulkan, "Vulkan Environment for SPIR-V": the SPIR-V that 1.1, 1.2 and 1.3 take.
static const unsigned vulkan_spirv_versions[] = {3, 5, 6};

static unsigned at_most(unsigned version, const SprigOptions *options) {
  return version < options->max_version ? version : options->max_version;
}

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

Target target_for(const SprigOptions *options) {
  bool opencl = options->target == API_OPENCL;
  return (Target){
      .api = (Api)options->target,
      .min_version = opencl ? 0 : at_most(vulkan_spirv_versions[0], options),
      .max_version = opencl ? options->max_version
                            : at_most(vulkan_spirv_versions[options->vulkan_version], options),
      // Longer vectors need Vector16, which implies Kernel (SPIR-V, "Capability").
      .max_lanes = opencl ? 16 : 4,
      .extensions = &options->extensions,
      .links = opencl,
      .physical = opencl,
      .structured = !opencl,
      .lacks = opencl ? FEATURES_ON_REQUEST
                      : options->lacks | (FEATURES_ON_REQUEST & ~requested_features(options)),
  };
}

static bool is_chosen(const Target *target, const char *extension, bool chosen) {
  vec_each(item, target->extensions)
    if (strcmp(*item + 1, extension) == 0 || strcmp(*item + 1, "all") == 0)
      chosen = **item == '+';
  return chosen && (target->api != API_VULKAN || vulkan_has_extension(extension));
}

void target_heed_triple(Target *target, const char *triple) {
  const char *dot = triple + strcspn(triple, ".-");
  if (*dot != '.' || !isdigit((unsigned char)dot[1]))
    return;
  unsigned version = (unsigned)(dot[1] - '0');
  target->max_version = MIN(target->max_version, version);
  target->min_version = MIN(target->min_version, version);
}

// An OpenCL driver need not have any extension. A Vulkan module uses one only for a device feature
// that the kernel itself needs.
bool target_allows(const Target *target, const char *extension) {
  return is_chosen(target, extension, target->api == API_VULKAN);
}

bool target_prefers(const Target *target, const char *extension) {
  return is_chosen(target, extension, false);
}
