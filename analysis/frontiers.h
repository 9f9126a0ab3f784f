// Dominance frontiers: where the paths from a block first meet paths that avoid it. Written out
// they can be quadratic in size, so this is an index of linear size that lists them on request.
#pragma once

#include "analysis/dominators.h"

typedef struct Frontiers Frontiers;

// For any graph. The index refers to `tree`.
const Frontiers *index_frontiers(Arena *arena, const Graph *successors, const Dominators *tree);

extern const Analysis frontiers_analysis;

static inline const Frontiers *frontiers_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &frontiers_analysis, function);
}

// The iterated frontier of `block` (its merge set), as far as `within` strictly dominates it. The
// search is cut short once it has more than `limit` members. The list holds until the next call.
Nodes merge_set(const Frontiers *frontiers, uint32_t block, uint32_t within, uint32_t limit);
