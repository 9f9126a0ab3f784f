// What the last few operations tell of a floating-point value's sign. A sum of squares, say, needs
// no test for a negative number before its root is taken.
#pragma once

#include "unit/unit.h"

// Each says more than the one before. A NaN fits all three, and -0 is not negative.
typedef enum Sign { SIGN_UNKNOWN, SIGN_NOT_NEGATIVE, SIGN_POSITIVE } Sign;

Sign known_sign(Unit *unit, LLVMValueRef value);
