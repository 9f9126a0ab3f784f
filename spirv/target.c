#include "spirv/target.h"

#include "spirv/vulkan_environment.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <sys/param.h>

static_assert(FEATURE_COUNT < sizeof(FeatureSet) * CHAR_BIT, "Target.lacks needs more bits");
static_assert(QUIRK_COUNT <= sizeof(unsigned) * CHAR_BIT, "Target.quirks needs more bits");

static const Target defaults[] = {
    [API_OPENCL] = {.model = SpvCapabilityKernel,
                    .maths = MATHS_OPENCL_STD,
                    .links = true,
                    .physical = true,
                    .function_pointers = true,
                    .uniform_groups = true,
                    .opencl_debug_info = true,
                    .sequential_order = true,
                    .float_atomics = true,
                    .cross_device_scope = true,
                    .sub_group_scope = true,
                    .max_version = 6,
                    .lacks = FEATURES_ON_REQUEST,
                    .max_lanes = 16},
    // Subgroup scope needs a sub-group capability. Vectors of more than four lanes need Vector16,
    // which implies Kernel (SPIR-V, "Capability").
    [API_VULKAN] = {.model = SpvCapabilityShader,
                    .maths = MATHS_GLSL_STD,
                    .structured = true,
                    .min_version = 3,
                    .max_version = 6,
                    .lacks = FEATURES_ON_REQUEST,
                    .max_lanes = 4,
                    .max_push_constants = LEAST_PUSH_CONSTANTS},
};

Target default_target(Api api) {
#define QUIRK_API(ours, name, api, driver, fault) API_##api,
  static const Api quirk_apis[] = {QUIRKS(QUIRK_API)};
  Target target = defaults[api];
  target.api = api;
  for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++)
    target.quirks |= (unsigned)(quirk_apis[quirk] == api) << quirk;
  return target;
}

void target_limit_version(Target *target, unsigned minor) {
  target->max_version = MIN(target->max_version, minor);
  target->min_version = MIN(target->min_version, minor);
}

void target_heed_triple(Target *target, const char *triple) {
  const char *dot = triple + strcspn(triple, ".-");
  if (*dot == '.' && isdigit((unsigned char)dot[1]))
    target_limit_version(target, (unsigned)(dot[1] - '0'));
}

bool target_knows_extension(const Target *target, const char *extension) {
  return target->api != API_VULKAN || vulkan_has_extension(extension);
}

bool target_lacks_capability(const Target *target, SpvCapability capability) {
  return target->api == API_VULKAN && vulkan_lacks_capability(capability);
}

static bool is_chosen(const Target *target, const char *extension, bool chosen) {
  vec_each(item, &target->extensions)
    if (strcmp(*item + 1, extension) == 0 || strcmp(*item + 1, "all") == 0)
      chosen = **item == '+';
  return chosen && target_knows_extension(target, extension);
}

// An OpenCL driver need not have any extension. A Vulkan module uses one only for a device feature
// that the kernel itself needs.
bool target_allows(const Target *target, const char *extension) {
  return is_chosen(target, extension, target->api == API_VULKAN);
}

bool target_prefers(const Target *target, const char *extension) {
  return is_chosen(target, extension, false);
}
