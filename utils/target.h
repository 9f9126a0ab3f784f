// What the output may use. Passes ask what the target can do, not what it is called.
#pragma once

#include "utils/options.h"

typedef struct Target {
  Api api;
  unsigned max_version; // the minor version of SPIR-V 1
  unsigned max_lanes;   // vectors have 2, 3, 4, 8 or 16 lanes, up to this
  bool links;           // the module can import and export symbols
} Target;

Target target_for(const SprigOptions *options);

static inline bool target_has_lanes(const Target *target, unsigned lanes) {
  return lanes <= target->max_lanes && ((lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == 16);
}
