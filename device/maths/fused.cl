// The twins of division.cl's functions for a device whose Fma rounds once. A residual is then one
// exact instruction, so the work stays in floating point and has no branch. Subnormal numbers are
// right where the device keeps them, and count as zero where it does not.
#include "elementary.h"

Real __attribute__((overloadable, const)) __spirv_glsl_NMin(Real x, Real y);

#define LARGEST real_of(INFINITE - 1)
#define SMALLEST real_of(1)

// A factor for both operands of a division. Unless the quotient overflows or vanishes, it keeps the
// divisor's reciprocal and the residuals clear of both ends of the range.
static Real common_scale(Real x, Real y) {
  enum { LIFT = 20 };
  return power_of_two(LIFT + (BIAS + 1) / 2 - ((biased_exponent(x) + biased_exponent(y)) >> 2));
}

// Of two neighbours, the one with the smaller residual. A tie goes to the even one. The residual of
// a tie ends in a zero bit, but for the tie with zero, where the first of the two is zero.
static Real nearer_of(Real one, Real its_rest, Real other, Real other_rest) {
  Real limit = real_of(bits_of(fabs(its_rest)) | (bits_of(one) & 1));
  return fabs(other_rest) < limit ? other : one;
}

Real TWIN(quotient_by_steps, fused)(Real x, Real y) {
  Real scale = common_scale(x, y), a = fabs(x) * scale, b = fabs(y) * scale;
  // The reciprocal is a little too large, so that no correction falls short.
#if WIDTH == 32
  Real estimate = device_quotient(1 + 0x1p-20f, b), inverse = estimate;
#else
  Real moderation = power_of_two(moderating_exponent(b));
  Real estimate = device_quotient(1, b * moderation);
  Real inverse = mad(estimate, mad(-(b * moderation), estimate, 1 + 0x1p-40), estimate) * moderation;
#endif
  Real quotient = __spirv_glsl_NMin(a * inverse, LARGEST);
  quotient = mad(mad(-b, quotient, a), inverse, quotient);

  // Only a quotient very near to a tie can be on its wrong side now, and a second correction then
  // gives its neighbour. The bound holds that one at zero if the device has flushed the quotient.
  Real rest = mad(-b, quotient, a);
  Real neighbour =
      __spirv_glsl_NMin(mad(rest, inverse, quotient), mad(quotient, (Real)2, SMALLEST));
  Real size = nearer_of(quotient, rest, neighbour, mad(-b, neighbour, a));
  return with_sign_of(x, with_sign_of(y, isnan(quotient) ? a * estimate : size));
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
