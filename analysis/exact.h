// The backward slice of the outputs that are marked as exact: every instruction that can affect
// what is stored there, through operands, branches, calls and memory. A call of a definition is in
// the slice when the slice needs something that the callee does in that call.
#pragma once

#include "analysis/cache.h"

typedef struct ExactSlice {
  Map members; // instruction or parameter -> non-zero
} ExactSlice;

extern const Analysis exact_analysis;

static inline const ExactSlice *exact_slice_of(Unit *unit) {
  return analysis_get(unit, &exact_analysis, NULL);
}

static inline bool is_exact(const ExactSlice *slice, LLVMValueRef instruction) {
  return map_get_number(&slice->members, instruction);
}
