// Which values are the same for all the work-items that compute them together, and which branches
// diverge. It covers the functions that kernels reach, with the arguments that this module passes.
//
// As in LLVM, a load from one address of shared memory gives all work-items one value: anything
// else would be a data race.
#pragma once

#include "analysis/control.h"

// Ordered, and each contains the bits of the one before.
typedef enum Variance {
  SAME_IN_WORK_GROUP = 0,
  SAME_IN_SUB_GROUP = 1,
  VARIES = 3,
} Variance;

// Among which work-items some may run a block while others do not, and the branch that causes it.
typedef struct Divergence {
  Variance variance;
  LLVMValueRef branch;
} Divergence;

typedef struct FunctionUniformity {
  const struct Dependences *dependences;
  Variance *parameters;
  Divergence entry;   // from its callers
  Divergence *blocks; // over the numbers of cfg_of
} FunctionUniformity;

typedef struct Uniformity {
  Map functions; // function -> FunctionUniformity
} Uniformity;

extern const Analysis uniformity_analysis;

// NULL for a function that no kernel reaches.
static inline const FunctionUniformity *uniformity_of(Unit *unit, LLVMValueRef function) {
  const Uniformity *uniformity = analysis_get(unit, &uniformity_analysis, NULL);
  return map_get(&uniformity->functions, function);
}

// The same from one body alone, for a pass that is changing the others: what comes from a caller
// or a callee varies.
const FunctionUniformity *local_uniformity(Unit *unit, Arena *arena, LLVMValueRef function);

// Of an instruction or a parameter. That of a terminator is how far it diverges.
Variance variance_of(const FunctionUniformity *uniformity, LLVMValueRef value);
// Among which work-items, once they have diverged, some may enter a block by different edges.
Variance variance_of_arrival(const FunctionUniformity *uniformity, uint32_t block);
