// Correctly rounded quotients and roots, and exact remainders. Vulkan promises a few ULP of a float
// for its own, even on doubles. They serve as estimates here, which integers then correct: the
// estimate's error is small enough to survive arithmetic that wraps around.
#include "format.h"

// Each doubles the precision of an estimate that is as good as a float.
enum { NEWTON_STEPS = WIDTH == 64 ? 2 : 0 };

Real __attribute__((overloadable, const)) __spirv_glsl_InverseSqrt(Real x);
Real __attribute__((overloadable, const)) __spirv_glsl_Sqrt(Real x);

Real TWIN(divide, ieee)(Real x, Real y) { return device_quotient(x, y); }
Real TWIN(sqrt, ieee)(Real x) { return __spirv_glsl_Sqrt(x); }

static SignedBits nearest_integer(Real x) { return (int)rint(x); }

Real ENTRY(divide)(Real x, Real y) {
  Real a = unscaled(x), b = unscaled(y), estimate = device_quotient(1, b), inverse = estimate;
  for (int i = 0; i < NEWTON_STEPS; i++)
    inverse = mad(inverse, mad(-b, inverse, 1), inverse);

  Fields top = fields_of(x), bottom = fields_of(y);
  bool is_small = top.significand < bottom.significand;
  int places = FRACTION_BITS + GUARD_BITS + is_small;
  Bits quotient = (SignedBits)(fabs(a * inverse) * power_of_two(places));
  SignedBits rest = (top.significand << places) - quotient * bottom.significand;
  SignedBits error = nearest_integer((Real)rest * fabs(inverse) * power_of_two(-FRACTION_BITS));
  rest -= error * bottom.significand;
  quotient = (quotient + error - (rest < 0)) | (rest != 0);

  Bits bits = rounded(quotient, top.exponent - bottom.exponent - is_small);
  return is_ordinary(x) && is_ordinary(y) ? real_of((sign_of(x) ^ sign_of(y)) | bits)
                                          : a * estimate;
}

Real ENTRY(sqrt)(Real x) {
  Fields fields = fields_of(x);
  int is_odd = fields.exponent & 1;
  Real a = unscaled(x) * power_of_two(is_odd), inverse = __spirv_glsl_InverseSqrt(a);
  for (int i = 0; i < NEWTON_STEPS; i++)
    inverse = mad(inverse / 2, mad(-a * inverse, inverse, 1), inverse);

  Bits square = fields.significand << (FRACTION_BITS + is_odd);
  Bits root = (SignedBits)(a * inverse * power_of_two(FRACTION_BITS));
  SignedBits rest = square - root * root;
  root += nearest_integer((Real)rest * inverse * power_of_two(-FRACTION_BITS - 1));
  rest = square - root * root; // (root + 1/2)^2 is root^2 + root + 1/4
  root += (rest > (SignedBits)root) - (rest <= -(SignedBits)root);

  Real result = real_of(((Bits)((fields.exponent >> 1) + BIAS - 1) << FRACTION_BITS) + root);
  return bits_of(x) > SIGN ? NAN : is_ordinary(x) ? result : x;
}

typedef struct Division {
  uint quotient; // its low bits
  Real rest;
} Division;

// Divides by half of y, so that the quotient's last bit tells which multiple of y is nearer.
static Division long_division(Real x, Real y, bool to_nearest) {
  Fields top = fields_of(x), bottom = fields_of(y);
  int places = top.exponent - (bottom.exponent - 1);
  if (!is_ordinary(x) | !is_ordinary(y) | (places < 0))
    return (Division){0, magnitude_of(x) >= INFINITE || magnitude_of(y) - 1 >= INFINITE ? NAN : x};
  Bits rest = top.significand;
  uint halves = 0;
  do {
    int step = min(places, (int)EXPONENT_BITS);
    Bits digit = (rest << step) / bottom.significand;
    rest = (rest << step) - digit * bottom.significand;
    halves = (halves << step) + (uint)digit;
    places -= step;
  } while (places);

  bool overshoots = to_nearest && halves & 1 && (rest || halves & 2);
  if (halves & 1)
    rest = overshoots ? bottom.significand - rest : bottom.significand + rest;
  Bits bits = normalised(rest << (GUARD_BITS - 1), bottom.exponent);
  return (Division){halves / 2 + overshoots,
                    real_of((sign_of(x) ^ (overshoots ? SIGN : 0)) | bits)};
}

Real ENTRY(fmod)(Real x, Real y) { return long_division(x, y, false).rest; }
Real ENTRY(remainder)(Real x, Real y) { return long_division(x, y, true).rest; }

// What remquo stores: the quotient's low seven bits, with its sign.
int ENTRY(quotient)(Real x, Real y) {
  int quotient = long_division(x, y, true).quotient & 0x7f;
  return sign_of(x) == sign_of(y) ? quotient : -quotient;
}
