// Rounds floating-point numbers in integer arithmetic. A conversion and its inverse cannot be
// trusted to tell what was lost: drivers fold the pair away.
#pragma once

#include "unit/unit.h"

// The first four have the values of SpvFPRoundingMode.
typedef enum Rounding {
  ROUND_TO_EVEN,
  ROUND_TOWARD_ZERO,
  ROUND_UPWARD,
  ROUND_DOWNWARD,
  ROUND_TIES_AWAY
} Rounding;

// The bits of `value` as a number of the narrower `type`.
LLVMValueRef build_narrowed(Unit *unit, LLVMValueRef value, LLVMTypeRef type, Rounding rounding);
