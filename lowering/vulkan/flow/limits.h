// How deep constructs may nest. A function's depth is at most about flat_depth + SMALL_REGION +
// 2 * loop_depth. SPIR-V allows 1,023 ("Universal Limits"), and QUIRK_DEEP_NESTING 80.
#pragma once

#include "unit/unit.h"

enum { SMALL_REGION = 4 }; // blocks

typedef struct NestingLimits {
  // From this depth on, only loops and small regions nest. All else follows in one sequence.
  uint32_t flat_depth;
  // Loops nest no deeper, give or take one. Each may sit under a guard.
  uint32_t loop_depth;
  // More are joined into one, since a driver that inlines a function nests all that follows each.
  uint32_t returns;
} NestingLimits;

// opt can run the structurizer alone, on a target that needs no structure and so has none of these
// quirks. It then gives what a default Vulkan device would get.
static inline bool has_flow_quirk(const Unit *unit, Quirk quirk) {
  return !unit->target.structured || target_has_quirk(&unit->target, quirk);
}

static inline NestingLimits nesting_limits(const Unit *unit) {
  return has_flow_quirk(unit, QUIRK_DEEP_NESTING)
             ? (NestingLimits){.flat_depth = 44, .loop_depth = 16, .returns = 8}
             : (NestingLimits){.flat_depth = 256, .loop_depth = 64, .returns = 64};
}
