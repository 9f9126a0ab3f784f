// What import records of a module that was made for another processor than SPIR-V's.
#pragma once

#include "unit/unit.h"

// Named metadata that holds the module's first triple.
#define ORIGIN_METADATA "sprig.origin"
// Marks a kernel whose sub-groups are warps: runs of local ids, of the size that it requires.
#define WARPS_METADATA "sprig.warps"

static inline bool is_foreign_module(const Unit *unit) {
  return LLVMGetNamedMetadata(unit->module, ORIGIN_METADATA, strlen(ORIGIN_METADATA));
}
