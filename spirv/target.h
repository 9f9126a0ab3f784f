// One device: what its API gives it, and its features, limits, arithmetic and quirks. Passes ask
// what the device can do, not which API it has.
#pragma once

#include "spirv/features.h"
#include "spirv/quirks.h"
#include "spirv/shortcuts.h"
#include "utils/vec.h"

#include <spirv/unified1/spirv.h>
#include <stdbool.h>

typedef enum Api { API_OPENCL, API_VULKAN } Api;
typedef enum MathsSet { MATHS_OPENCL_STD, MATHS_GLSL_STD } MathsSet;

// The bytes that every Vulkan device has (Vulkan, "Required Limits").
enum { LEAST_PUSH_CONSTANTS = 128 };
// Of a function, on every device. A driver may take more (SPIR-V, "Universal Limits").
enum { MOST_PARAMETERS = 255 };

typedef struct Target {
  Api api; // chooses the passes and the emitter

  // What every device of the API has.
  SpvCapability model;    // Kernel or Shader
  MathsSet maths;         // the extended instructions
  bool links;             // the module can import and export symbols
  bool physical;          // pointers are addresses, and memory has OpenCL C's natural layout
  bool structured;        // control flow needs merge instructions
  bool function_pointers; // an extension can give it calls through a pointer
  bool uniform_groups;    // the Groups capability, whose instructions need every work-item
  bool opencl_debug_info; // OpenCL.DebugInfo.100
  bool sequential_order;  // SequentiallyConsistent means more than AcquireRelease
  bool float_atomics;     // atomic instructions may reach memory that holds floating point
  bool cross_device_scope, sub_group_scope; // for atomics and fences

  // Features.
  unsigned min_version, max_version; // minor, of SPIR-V 1; the header has the lowest that will do
  Texts extensions;                  // "+SPV_NAME", "-all" and the like; the last that applies wins
  FeatureSet lacks;

  // Limits.
  unsigned max_lanes;          // vectors have 2, 3, 4, 8 or 16 lanes, up to this
  unsigned max_parameters;     // of a function
  unsigned max_push_constants; // in bytes
  unsigned min_sub_group_size, max_sub_group_size; // powers of two, or 0 when unknown

  // Arithmetic, with a bit each for half, float and double.
  unsigned fused_fma;                     // the instruction for a multiply-add rounds once
  unsigned ieee_divide_sqrt;              // quotients and square roots are correctly rounded
  unsigned denorm_preserve, denorm_flush; // modes to run in

  unsigned quirks;    // a bit for each Quirk
  unsigned shortcuts; // a bit for each Shortcut that is left to the host
} Target;

// The device that Sprig assumes when told nothing but the API. It has all of that API's quirks.
Target default_target(Api api);

// Rules out any SPIR-V after 1.`minor`.
void target_limit_version(Target *target, unsigned minor);
// A triple such as spirv64v1.3 lowers the ceiling on the version.
void target_heed_triple(Target *target, const char *triple);

// Whether any device of the API could have it.
bool target_knows_extension(const Target *target, const char *extension);
// For the capabilities that neither their extension nor the model rules out.
bool target_lacks_capability(const Target *target, SpvCapability capability);

bool target_allows(const Target *target, const char *extension);
// Whether to use an extension that Sprig could do without: only when the user has allowed it.
bool target_prefers(const Target *target, const char *extension);

static inline bool target_has_lanes(const Target *target, unsigned lanes) {
  return lanes <= target->max_lanes && ((lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == 16);
}

static inline bool target_has(const Target *target, Feature feature) {
  return !(target->lacks >> feature & 1);
}

// Whether multiply-adds are SPV_KHR_fma's. `width` is 0 for half, 1 for float and 2 for double.
static inline bool target_has_fma_instruction(const Target *target, int width) {
  return width >= 0 && target_has(target, FEATURE_FMA16 + width) &&
         target_allows(target, "SPV_KHR_fma");
}

static inline bool target_has_quirk(const Target *target, Quirk quirk) {
  return target->quirks >> quirk & 1;
}

// Whether the device can compute with integers of 8, 16 or 32 bits.
static inline bool target_has_width(const Target *target, unsigned width) {
  return width > 16 || target_has(target, width == 8 ? FEATURE_INT8 : FEATURE_INT16);
}
