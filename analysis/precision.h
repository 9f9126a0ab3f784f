// What the IR says of how exact a floating-point operation has to be.
#pragma once

#include "unit/unit.h"

// The flags that together let NaNs, infinities and the sign of zero go wrong.
enum {
  IGNORES_SPECIAL_VALUES = LLVMFastMathNoNaNs | LLVMFastMathNoInfs | LLVMFastMathNoSignedZeros
};

// None for a value that cannot have any.
static inline LLVMFastMathFlags fast_math_flags(LLVMValueRef value) {
  return LLVMIsAInstruction(value) && LLVMCanValueUseFastMathFlags(value)
             ? LLVMGetFastMathFlags(value)
             : LLVMFastMathNone;
}

static inline bool has_flags(LLVMFastMathFlags flags, LLVMFastMathFlags wanted) {
  return (flags & wanted) == wanted;
}

static inline bool is_single(LLVMValueRef value) {
  return LLVMGetTypeKind(scalar_of(LLVMTypeOf(value))) == LLVMFloatTypeKind;
}

// For a type that float controls cover, its place among 16, 32 and 64 bits; otherwise -1.
int float_width_index(LLVMTypeRef type);

// Whether the device has SignedZeroInfNanPreserve for every width.
static inline bool target_keeps_special_values(const Target *target) {
  return target_has(target, FEATURE_SPECIAL_FLOATS16) &&
         target_has(target, FEATURE_SPECIAL_FLOATS32) &&
         target_has(target, FEATURE_SPECIAL_FLOATS64);
}

// A quotient or a square root is correctly rounded unless one of these two holds. With !fpmath
// clang says that OpenCL C lets a float's be a few ULP off; fast-math flags allow any error.
bool may_be_inexact(Unit *unit, LLVMValueRef instruction);
bool may_be_approximate(LLVMValueRef instruction);
