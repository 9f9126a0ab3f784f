// Which values of a function are really used, and which of their lanes. A use counts only if it
// leads to an effect, so a web of phis that feed only each other is dead.
#pragma once

#include "analysis/cfg.h"

// A bit for each lane of a vector or member of an aggregate; a scalar has one. The last bit stands
// for all the rest.
typedef uint64_t Lanes;
enum { LAST_LANE = 63 };

static inline Lanes lane_bit(uint64_t index) {
  return (Lanes)1 << (index < LAST_LANE ? index : LAST_LANE);
}

Lanes all_lanes(LLVMTypeRef type);

typedef struct UsedValue {
  LLVMValueRef value;
  Lanes lanes;
} UsedValue;

typedef struct UsedLanes {
  LLVMValueRef function;
  Vec(UsedValue) values; // the first is no value, and has no lanes
  Map numbers;           // instruction or parameter -> index in values
} UsedLanes;

extern const Analysis lanes_analysis;

static inline const UsedLanes *lanes_used_in(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &lanes_analysis, function);
}

// 0 for a value that is dead.
static inline uint32_t used_number(const UsedLanes *used, LLVMValueRef value) {
  return (uint32_t)map_get_number(&used->numbers, value);
}

static inline Lanes used_lanes(const UsedLanes *used, LLVMValueRef value) {
  return used->values.items[used_number(used, value)].lanes;
}

// The lanes of an operand that the `wanted` lanes of an instruction come from.
Lanes operand_lanes(LLVMValueRef instruction, unsigned operand, Lanes wanted);

// The value's name, and which of its lanes unless that is all.
void print_lanes(Unit *unit, UsedValue value, FILE *out);
