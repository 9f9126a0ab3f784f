// A function's control-flow graph, over the blocks that its entry reaches. Blocks are numbered in
// reverse postorder: the entry is 0, and a block comes after all that dominate it.
#pragma once

#include "analysis/cache.h"
#include "utils/graph.h"

#define NO_BLOCK UINT32_MAX

typedef struct Cfg {
  uint32_t count;
  LLVMBasicBlockRef *blocks;
  Graph successors;   // in the terminator's order, repeats included
  Graph predecessors; // in ascending order, repeats included
  Map numbers;        // block -> its number + 1
} Cfg;

extern const Analysis cfg_analysis;

static inline const Cfg *cfg_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &cfg_analysis, function);
}

// NO_BLOCK for a block that is unreachable.
static inline uint32_t cfg_number(const Cfg *cfg, LLVMBasicBlockRef block) {
  return (uint32_t)map_get_number(&cfg->numbers, block) - 1;
}

// The block's name or, when it has none, its number.
void cfg_print_block(const Cfg *cfg, uint32_t block, FILE *out);
// A line that says how `block` relates to others.
void cfg_print_list(const Cfg *cfg, uint32_t block, const char *relation, Nodes others, FILE *out);
