// What the elementary functions share. Their results hold whether or not mad is fused.
#pragma once

#include "format.h"

#include "constants.h" // from constants.py

#if WIDTH == 32
#define CONSTANT(name) M_##name##_F
#else
#define CONSTANT(name) M_##name
#endif

float __attribute__((overloadable, const)) __spirv_glsl_InverseSqrt(float x);

// Unlike fmin and fmax, these keep a NaN.
static Real at_most(Real x, Real limit) { return x > limit ? limit : x; }
static Real at_least(Real x, Real limit) { return x < limit ? limit : x; }

// The bits that hold the sign and the exponent. 64-bit integers are slow on GPUs.
enum { HIGH_FRACTION_BITS = 31 - EXPONENT_BITS };
#if WIDTH == 32
static uint high_word(Real x) { return as_uint(x); }
static Real with_high_word(Real x, uint word) { return as_float(word); }
#else
static uint high_word(Real x) { return as_uint2(x).y; }
static Real with_high_word(Real x, uint word) { return as_double((uint2)(as_uint2(x).x, word)); }
#endif

static int biased_exponent(Real x) { return high_word(x) >> HIGH_FRACTION_BITS & (2 * BIAS + 1); }

// Negates x if the model is negative.
static Real with_sign_of(Real model, Real x) {
  return with_high_word(x, high_word(x) ^ (high_word(model) & 1U << 31));
}

// The magnitude of an ordinary number as significand * 2^exponent, with the first in [1, 2).
typedef struct Split {
  Real significand;
  int exponent;
} Split;

static Real with_exponent_of_one(Real x) {
  uint fraction = high_word(x) & ((1U << HIGH_FRACTION_BITS) - 1);
  return with_high_word(x, fraction | BIAS << HIGH_FRACTION_BITS);
}

// A subtraction normalises a subnormal number, even on a device that would flush it.
static Split split(Real x) {
  int field = biased_exponent(x);
  Real normal = with_exponent_of_one(x) - (field ? 0 : 1);
  return (Split){with_exponent_of_one(normal), max(field, 1) + biased_exponent(normal) - 2 * BIAS};
}

// The same with an even exponent, so the significand is in [1, 4).
static Split split_evenly(Real x) {
  Split parts = split(x);
  uint doubled = high_word(parts.significand) + ((parts.exponent & 1) << HIGH_FRACTION_BITS);
  return (Split){with_high_word(parts.significand, doubled), parts.exponent & ~1};
}

// The same with a significand between the roots of 1/2 and 2.
static Split near_one(Real x) {
#if WIDTH == 32
  // A conversion normalises the bits of a subnormal number, and their exponent goes below zero.
  enum { LEAST = 1 << FRACTION_BITS, LEAST_CONVERTED = (BIAS + FRACTION_BITS) * LEAST };
  int size = magnitude_of(x), start = as_int(M_SQRT1_2_F) + 1;
  int bits = as_int((float)min(size, LEAST)) + max(size, LEAST) - LEAST_CONVERTED - start;
  return (Split){as_float((bits & (LEAST - 1)) + start), bits >> FRACTION_BITS};
#else
  Split parts = split(x);
  bool is_high = high_word(parts.significand) > high_word(CONSTANT(SQRT2));
  uint halved = high_word(parts.significand) - (is_high << HIGH_FRACTION_BITS);
  return (Split){with_high_word(parts.significand, halved), parts.exponent + is_high};
#endif
}

// x * 2^exponent, rounded once, for x near 1 and up to twice the range of exponents.
static Real scaled(Real x, int exponent) {
  return x * power_of_two(exponent >> 1) * power_of_two(exponent - (exponent >> 1));
}

// An exponent that brings x near 1, and whose opposite is in range too.
static int moderating_exponent(Real x) { return BIAS - clamp(biased_exponent(x), 1, 2 * BIAS - 1); }

// The estimates below are floats, since Vulkan promises no more of doubles ("Precision of
// Individual Operations"). So a divisor or a radicand must be within 2^126 of 1.
// A step of Newton's method doubles the precision.

static Real refined_reciprocal(Real y, Real estimate) {
  return WIDTH == 32 ? estimate : mad(estimate, mad(-y, estimate, 1), estimate);
}

static Real rough_reciprocal(Real y) { return refined_reciprocal(y, device_quotient(1, y)); }
static Real near_reciprocal(Real y) { return refined_reciprocal(y, rough_reciprocal(y)); }

// Within 1.5 ULP; or 3.5, for an x so small that the device flushes the last correction.
static Real near_quotient(Real x, Real y) {
  Real reciprocal = near_reciprocal(y), quotient = x * reciprocal;
  return mad(mad(-y, quotient, x), reciprocal, quotient);
}

static Real refined_inverse_root(Real x, Real estimate) {
  return mad(estimate / 2, mad(-x * estimate, estimate, 1), estimate);
}

static Real rough_inverse_root(Real x) {
  Real estimate = __spirv_glsl_InverseSqrt((float)x);
  return WIDTH == 32 ? estimate : refined_inverse_root(x, estimate);
}

// Within 1 ULP. It also takes 0.
static Real near_root(Real x) {
  Real inverse = rough_inverse_root(at_least(x, 0x1p-120f)), root = x * inverse;
  return mad(mad(-root, root, x), inverse / 2, root);
}

// The integer nearest to a small number, in both types. Adding the constant drops the fraction.
typedef struct Whole {
  Real real;
  int integer;
} Whole;

static Whole nearest_whole(Real x) {
  Real shifter = (Real)1.5f * BIT(FRACTION_BITS), sum = x + shifter;
  return (Whole){sum - shifter, (int)(bits_of(sum) - bits_of(shifter))};
}
