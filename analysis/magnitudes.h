// What the IR tells of a number's size.
#pragma once

#include "unit/unit.h"

// The number in a constant that is a scalar or has equal lanes, and a NaN for any other value.
// Integers are read as signed.
double number_in_every_lane(LLVMValueRef value);

// The largest size of a constant float's lanes that are numbers, or infinity for any other value.
double size_of_constant(LLVMValueRef value);

// Whether the last few operations show each lane to be infinite, a NaN, or at most `limit` in size,
// but for their rounding.
bool is_within_size(LLVMValueRef value, double limit);

// Whether the last few operations show a double to be zero, infinite, a NaN, or between 2^-400 and
// 2^400 in size. That holds for one made from floats, integers and modest constants.
bool is_moderate_double(LLVMValueRef value);
