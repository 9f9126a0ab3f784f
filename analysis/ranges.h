// Bounds on the i64 values of a function, read as signed numbers. They say nothing of poison.
#pragma once

#include "analysis/cfg.h"
#include "analysis/intrinsics.h"

typedef struct Range {
  int64_t least, most;
} Range;

// Starts as {unit, function}, and lives in the unit's scratch memory.
typedef struct Ranges {
  Unit *unit;
  LLVMValueRef function;
  Map known;
  int32_t *ways_out; // of each loop, once something asks
} Ranges;

// Takes each i64 instruction once, in the order of cfg_of, and does bounded work for each operand.
void ranges_visit(Ranges *ranges, LLVMValueRef instruction);
Range range_of(const Ranges *ranges, LLVMValueRef value);

static inline bool range_fits_word(Range range, bool is_signed) {
  return is_signed ? range.least >= INT32_MIN && range.most <= INT32_MAX
                   : range.least >= 0 && range.most <= UINT32_MAX;
}

static inline bool is_integer_extremum(LLVMValueRef instruction) {
  Intrinsic which = LLVMIsACallInst(instruction) ? intrinsic_of(instruction) : INTRINSIC_NONE;
  return which == INTRINSIC_smin || which == INTRINSIC_smax || which == INTRINSIC_umin ||
         which == INTRINSIC_umax;
}
