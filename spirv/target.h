// What the output may use. Passes ask what the target can do, not what it is called.
#pragma once

#include "spirv/features.h"
#include "unit/options.h"

typedef struct Target {
  Api api;
  // Minor versions of SPIR-V 1. The header asks for the lowest in this range that will do.
  unsigned min_version, max_version;
  const Texts *extensions;
  unsigned max_lanes; // vectors have 2, 3, 4, 8 or 16 lanes, up to this
  bool links;         // the module can import and export symbols
  bool physical;      // pointers are addresses, and memory has OpenCL C's natural layout
  bool structured;    // control flow needs merge instructions
  unsigned lacks;     // a bit for each Feature
} Target;

Target target_for(const SprigOptions *options);

// A triple such as spirv64v1.3 lowers the ceiling on the version.
void target_heed_triple(Target *target, const char *triple);

bool target_allows(const Target *target, const char *extension);
// Whether to use an extension that Sprig could do without: only when the user has allowed it.
bool target_prefers(const Target *target, const char *extension);

static inline bool target_has_lanes(const Target *target, unsigned lanes) {
  return lanes <= target->max_lanes && ((lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == 16);
}

static inline bool target_has(const Target *target, Feature feature) {
  return !(target->lacks >> feature & 1);
}

// Whether the device can compute with integers of 8, 16 or 32 bits.
static inline bool target_has_width(const Target *target, unsigned width) {
  return width > 16 || target_has(target, width == 8 ? FEATURE_INT8 : FEATURE_INT16);
}
