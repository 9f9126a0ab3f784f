// What import records of a module that was made for another processor than SPIR-V's.
#pragma once

#include "unit/unit.h"

// Named metadata that holds the module's first triple.
#define ORIGIN_METADATA "sprig.origin"
// Marks a kernel whose sub-groups are warps: runs of local ids, of the size that it requires.
#define WARPS_METADATA "sprig.warps"
// `void (i32 kind, i32 mask)`. A call precedes each of PTX's operations that has a mask of members,
// and one with the kind 0 follows it. The kind is a constant. sub-group-sizes removes the calls.
#define MEMBERS_MARK "sprig.members"

static inline bool is_foreign_module(const Unit *unit) {
  return LLVMGetNamedMetadata(unit->module, ORIGIN_METADATA, strlen(ORIGIN_METADATA));
}
