// A function's Regions: those that the structurizer recorded, or else its blocks and no construct.
#pragma once

#include "analysis/cache.h"

extern const Analysis regions_analysis;

static inline const Regions *regions_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &regions_analysis, function);
}

// Whether the function has one block, or still those that the structurizer left.
bool has_regions(Unit *unit, LLVMValueRef function);
