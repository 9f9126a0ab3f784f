// Natural loops: cycles that are entered only at their header. A loop's number is that of its
// header.
#pragma once

#include "analysis/cfg.h"

typedef struct Loops {
  LLVMValueRef function;
  uint32_t *innermost; // the loop around each block, or NO_BLOCK; a header is in its own
  uint32_t *outer;     // for a header: the next loop out, or NO_BLOCK
  uint32_t *depth;     // how many loops hold each block
  uint32_t deepest;
  bool irreducible; // some cycle has several entries, and so is no natural loop
} Loops;

extern const Analysis loops_analysis;

static inline const Loops *loops_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &loops_analysis, function);
}

static inline bool is_loop_header(const Loops *loops, uint32_t block) {
  return loops->innermost[block] == block;
}
