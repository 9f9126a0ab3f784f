// The dominator tree: a block dominates those that the entry cannot reach without passing it.
#pragma once

#include "analysis/cfg.h"

typedef struct Dominators {
  uint32_t *parent; // the immediate dominator; NO_BLOCK for the entry and what it does not reach
  uint32_t *order;  // the position in a preorder walk of the tree; NO_BLOCK if not reached
  uint32_t *size;   // how many blocks it dominates, itself included
} Dominators;

// For any graph, entered at node 0.
Dominators dominator_tree(Arena *arena, const Graph *successors, const Graph *predecessors);

extern const Analysis dominators_analysis;

// Over the numbers of cfg_of.
static inline const Dominators *dominators_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &dominators_analysis, function);
}

static inline bool dominates(const Dominators *tree, uint32_t above, uint32_t below) {
  return tree->order[below] - tree->order[above] < tree->size[above];
}

static inline bool strictly_dominates(const Dominators *tree, uint32_t above, uint32_t below) {
  return above != below && dominates(tree, above, below);
}
