// The structured constructs of a function that the structurizer has been through.
//
// The structurizer leaves the blocks in the order to emit them in, and every one is to be emitted:
// those that the entry does not reach are merge blocks that hold only `unreachable`. It marks each
// header's terminator with !sprig.merge !{i32 MERGE} or, for a loop, !{i32 MERGE, i32 CONTINUE}.
// The numbers say how many blocks further on the targets are.
#pragma once

#include "analysis/cache.h"

#define MERGE_METADATA "sprig.merge"

typedef struct Region {
  LLVMBasicBlockRef block;
  LLVMBasicBlockRef merge;           // NULL unless the block is a header
  LLVMBasicBlockRef continue_target; // NULL unless it is a loop's header
} Region;

typedef Vec(Region) Regions; // one for each block, in order

extern const Analysis regions_analysis;

static inline const Regions *regions_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &regions_analysis, function);
}
