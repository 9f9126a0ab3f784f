// Logarithms of floats, without libclc's tables. A shader's tables are private to each work-item,
// and on a driver that fills them every time they cost several times what the arithmetic does.
#include "format.h"

#if WIDTH == 32
// ln x = exponent * ln 2 + fraction - rest, where the first two are exact and the rest is small.
typedef struct Logarithm {
  float exponent, fraction, rest;
} Logarithm;

// With s = f / (2 + f), ln(1 + f) = 2 atanh(s) = f - s * (f - 2s^2/3 - 2s^4/5 - ...).
static Logarithm logarithm_of(float x) {
  bool is_high = unscaled(x) > M_SQRT2_F;
  float f = unscaled(x) * (is_high ? 0.5f : 1) - 1, s = device_quotient(f, 2 + f), z = s * s;
  float series = mad(mad(mad(z, 2.0f / 9, 2.0f / 7), z, 2.0f / 5), z, 2.0f / 3);
  return (Logarithm){fields_of(x).exponent + is_high, f, s * mad(-z, series, f)};
}

static float with_special_values(float x, float logarithm) {
  return !magnitude_of(x) ? -INFINITY : sign_of(x) ? NAN : is_ordinary(x) ? logarithm : x;
}

// Each constant is split, so that the product with its first part is exact.

float ENTRY(log)(float x) {
  Logarithm l = logarithm_of(x);
  float small = l.fraction - mad(l.exponent, -0x1.7f7d1cp-20f, l.rest);
  return with_special_values(x, mad(l.exponent, 0x1.62e4p-1f, small));
}

float ENTRY(log2)(float x) {
  Logarithm l = logarithm_of(x);
  float small = mad(l.fraction, 0.44269504f, -M_LOG2E_F * l.rest);
  return with_special_values(x, l.exponent + (l.fraction + small));
}

float ENTRY(log10)(float x) {
  Logarithm l = logarithm_of(x);
  float small =
      mad(l.fraction, -0.065705518f, mad(l.exponent, 0x1.3509f8p-18f, -M_LOG10E_F * l.rest));
  return with_special_values(x, mad(l.exponent, 0x1.344p-2f, mad(l.fraction, 0.5f, small)));
}
#endif
