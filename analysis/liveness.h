// Where a value is live, from the dominator tree and merge sets, after Das, Dupont de Dinechin and
// Upadrasta, "Efficient liveness computation using merge sets and DJ-graphs". Nothing is solved
// ahead, so only the values that are queried cost anything.
#pragma once

#include "analysis/frontiers.h"

typedef struct Liveness {
  const Cfg *cfg;
  const Dominators *tree;
  const Frontiers *frontiers;
} Liveness;

extern const Analysis liveness_analysis;

static inline const Liveness *liveness_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &liveness_analysis, function);
}

// A phi uses its operand at the end of the predecessor.
typedef struct LiveRange {
  uint32_t home; // the defining block; the entry for an argument
  Indices uses;  // the Dominators.order of each other block that uses the value, ascending
} LiveRange;

// `value` is an argument, or an instruction that the entry reaches.
LiveRange live_range(const Liveness *liveness, Arena *arena, LLVMValueRef value);

// Whether a path leads from the top of `block` to a use without passing the definition.
bool is_live_in(const Liveness *liveness, const LiveRange *range, uint32_t block);
