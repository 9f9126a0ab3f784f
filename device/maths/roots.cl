// The roots that need not be correctly rounded.
#include "elementary.h"

float __attribute__((overloadable, const)) __spirv_glsl_Exp2(float x);
float __attribute__((overloadable, const)) __spirv_glsl_Log2(float x);

Real ENTRY(cbrt)(Real x) {
  enum { OFFSET = 400, THIRD = 21846 }; // to divide by 3, multiply by THIRD / 2^16
  Split parts = split(x);
  int exponent = ((parts.exponent + 3 * OFFSET) * THIRD >> 16) - OFFSET;
  Real cube = parts.significand * power_of_two(parts.exponent - 3 * exponent);
  Real root = __spirv_glsl_Exp2(__spirv_glsl_Log2(cube) * (1.0f / 3));
  Real step = device_quotient(-1, 3 * root * root);
  // Each of these gains 19 bits. The last is exact enough that a perfect cube has its true root.
  for (int i = 0; i < (WIDTH == 64 ? 2 : 0); i++)
    root = mad(mad(root * root, root, -cube), step, root);
  root = mad(ENTRY(residual)(root * root, root, -cube), step, root);
  return is_ordinary(x) ? with_sign_of(x, root * power_of_two(exponent)) : x;
}

#if WIDTH == 64
Real ENTRY(rsqrt)(Real x) {
  Split parts = split_evenly(x);
  Real root = refined_inverse_root(parts.significand, rough_inverse_root(parts.significand));
  root *= power_of_two(-(parts.exponent >> 1));
  root = x < INFINITY && !sign_of(x) ? root : x == INFINITY ? 0 : NAN;
  return magnitude_of(x) ? root : with_sign_of(x, INFINITY);
}

Real ENTRY(hypot)(Real x, Real y) {
  int exponent = min(moderating_exponent(x), moderating_exponent(y));
  Real a = x * power_of_two(exponent), b = y * power_of_two(exponent);
  return isinf(x) || isinf(y) ? INFINITY : near_root(mad(a, a, b * b)) * power_of_two(-exponent);
}
#endif
