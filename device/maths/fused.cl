// The twins of division.cl's functions for a device whose Fma rounds once. A residual is then one
// exact instruction, so the work stays in floating point and has no branch. Subnormal numbers are
// right where the device keeps them, and count as zero where it does not.
#include "elementary.h"

Real __attribute__((overloadable, const)) __spirv_glsl_NMin(Real x, Real y);

#define LARGEST real_of(INFINITE - 1)

// These work on the high word, which the division needs anyway.
static int size_word(Real x) { return high_word(x) & INT_MAX; }
static Real size_of(Real x) { return WIDTH == 32 ? fabs(x) : with_high_word(x, size_word(x)); }

// A factor for both operands of a division. Unless the quotient overflows or vanishes, it keeps the
// divisor's reciprocal and the residuals clear of both ends of the range.
static Real common_scale(Real x, Real y) {
#if WIDTH == 32
  enum { LIFT = 20 };
  return power_of_two(LIFT + (BIAS + 1) / 2 - ((biased_exponent(x) + biased_exponent(y)) >> 2));
#else
  // The divisor must also be a float's size, for the estimate. For a quotient near 2^d it comes out
  // near 2^(LIFT - d/16): below 1 where the quotient is huge, above 2^104 where it is tiny.
  enum { LIFT = 56 };
  const uint UNIT = 1 << HIGH_FRACTION_BITS;
  uint word = (2 * BIAS + LIFT) * UNIT - size_word(y) - ((size_word(x) - size_word(y)) >> 4);
  return with_high_word(0, min(word, 2 * BIAS * UNIT) & -UNIT);
#endif
}

static Real with_low_bit_of(Real model, Real x) {
#if WIDTH == 32
  return real_of(bits_of(x) | (bits_of(model) & 1));
#else
  return as_double((uint2)(as_uint2(x).x | (as_uint2(model).x & 1), high_word(x)));
#endif
}

// Of two neighbours, the one with the smaller residual. A tie goes to the even one. The residual of
// a tie ends in a zero bit, but for the tie with zero, where the first of the two is zero.
static Real nearer_of(Real one, Real its_rest, Real other, Real other_rest) {
  return fabs(other_rest) < fabs(with_low_bit_of(one, its_rest)) ? other : one;
}

Real TWIN(quotient_by_steps, fused)(Real x, Real y) {
  uint sign = (high_word(x) ^ high_word(y)) & 1U << 31; // first, to free both registers
  Real scale = common_scale(x, y), a = size_of(x) * scale, b = size_of(y) * scale;
  // The reciprocal is a little too large, so that no correction falls short.
#if WIDTH == 32
  Real estimate = device_quotient(1 + 0x1p-20f, b), inverse = estimate;
#else
  Real estimate = device_quotient(1, b);
  Real inverse = mad(estimate, mad(-b, estimate, 1 + 0x1p-40), estimate);
#endif
  Real quotient = __spirv_glsl_NMin(a * inverse, LARGEST);
  quotient = mad(mad(-b, quotient, a), inverse, quotient);

  // Only a quotient very near to a tie can be on its wrong side now, and a second correction then
  // gives its neighbour. The bound holds that one at zero if the device has flushed the quotient.
  Real rest = mad(-b, quotient, a);
  Real bound = with_high_word(0, high_word(quotient) + 1);
  Real neighbour = __spirv_glsl_NMin(mad(rest, inverse, quotient), bound);
  Real size = nearer_of(quotient, rest, neighbour, mad(-b, neighbour, a));
  size = isnan(quotient) ? a * estimate : size;
  return with_high_word(size, high_word(size) | sign);
}

// x * factor^2 is within the range of floats, and far from its ends.
static Real root_scale(Real x, int power) {
  return power_of_two(power * (BIAS / 2 - (biased_exponent(x) >> 1)));
}

static bool is_positive_and_finite(float x) { return as_uint(x) - 1 < as_uint(FLT_MAX); }

Real TWIN(root_by_steps, fused)(Real x) {
  Real a = x * root_scale(x, 1) * root_scale(x, 1);
  Real inverse = rough_inverse_root(a), root = a * inverse;
  root = mad(mad(-root, root, a), inverse / 2, root);
  // Twice the next correction reaches the neighbour, if that may be nearer. Tuckerman's test
  // compares with the product of the two, in place of the square of their mean.
  Real neighbour = mad(mad(-root, root, a), inverse, root);
  root = (mad(-root, neighbour, a) > 0) == (neighbour > root) ? neighbour : root;
  float rough = a, special = rough < 0 ? NAN : rough;
  return (is_positive_and_finite(rough) ? root : special) * root_scale(x, -1);
}

#if WIDTH == 64
// For operands far from the ends of the range, a positive y, and its correctly rounded reciprocal.
// Then one correction rounds correctly (Brisebarre, Muller and Raina, "Accelerating Correctly
// Rounded Floating-Point Division when the Divisor Is Known in Advance", 2004). Subtracting the
// excess keeps the sign of a zero, and an infinite x has no excess but a NaN.
Real TWIN(divide_by_constant, fused)(Real x, Real y, Real inverse) {
  Real quotient = x * inverse;
  return mad(__spirv_glsl_NMin(mad(quotient, y, -x), LARGEST), -inverse, quotient);
}

// For such an x, and a y that was an integer of 32 bits. That quotient is never within 2^-87 of a
// tie, so the reciprocal need not be the nearest.
Real TWIN(divide_by_word, fused)(Real x, Real y) {
  Real inverse = y == 0 ? INFINITY : near_reciprocal(y), quotient = x * inverse;
  Real rest = mad(-y, quotient, x);
  return rest < 0 || rest > 0 ? mad(rest, inverse, quotient) : quotient;
}

Real TWIN(rsqrt, fused)(Real x) {
  Real a = x * root_scale(x, 1) * root_scale(x, 1);
  float rough = a, estimate = __spirv_glsl_InverseSqrt(rough);
  Real root = estimate, error = mad(-a * root, root, 1);
  root = mad(root * error, mad(error, 0.375, 0.5), root); // the series of (1 - error)^(-1/2)
  float special = rough < 0 ? NAN : device_quotient(1, rough);
  return (is_positive_and_finite(rough) ? root : special) * root_scale(x, 1);
}

// Long division, in digits that the rough reciprocal gets right to within one.
Real TWIN(fmod, fused)(Real x, Real y) {
  enum { DIGIT_BITS = 32 };
  if (!(fabs(x) >= fabs(y)) | isinf(x) | (y == 0))
    return (fabs(x) < fabs(y)) ? x : NAN;
  Split top = split(x), bottom = split(y);
  Real rest = top.significand, b = bottom.significand, inverse = rough_reciprocal(b);
  int places = top.exponent - bottom.exponent;
  do {
    int step = min(places, DIGIT_BITS);
    rest *= power_of_two(step);
    rest = mad(-nearest_whole(rest * inverse).real, b, rest);
    places -= step;
  } while (places > 0);
  return with_sign_of(x, scaled(rest < 0 ? rest + b : rest, bottom.exponent));
}
#endif
