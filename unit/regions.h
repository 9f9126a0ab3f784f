// The structured constructs of a function, as the structurizer records them for emission.
#pragma once

#include "utils/llvm/ir.h"

typedef struct Region {
  LLVMBasicBlockRef block;
  LLVMBasicBlockRef merge;           // NULL unless the block is a header
  LLVMBasicBlockRef continue_target; // NULL unless it is a loop's header
} Region;

// One for each block, in the function's order, which is the order to emit them in. The blocks that
// the entry does not reach are merge blocks that hold only `unreachable`, and are emitted too.
typedef Vec(Region) Regions;
