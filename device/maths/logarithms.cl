// Logarithms, without libclc's tables. A shader's tables are private to each invocation, and on a
// driver that fills them every time they cost several times what the arithmetic does.
#include "elementary.h"

// ln x = exponent * ln 2 + fraction - rest, where the first two are exact and the rest is small.
typedef struct Logarithm {
  Real exponent, fraction, rest;
} Logarithm;

// With s = f / (2 + f), ln(1 + f) = 2 atanh(s) = f - s * (f - 2s^2/3 - 2s^4/5 - ...).
static Logarithm from_fraction(int exponent, Real f) {
  Real s = WIDTH == 32 ? device_quotient(f, 2 + f) : near_quotient(f, 2 + f), z = s * s;
  return (Logarithm){exponent, f, s * mad(-z, log_tail(z), f)};
}

static Logarithm logarithm_of(Real x) {
  return from_fraction(near_one(x).exponent, near_one(x).significand - 1);
}

static Real with_special_values(Real x, Real logarithm) {
  return !magnitude_of(x) ? -INFINITY : sign_of(x) ? NAN : x < INFINITY ? logarithm : x;
}

static Real natural(Logarithm l) {
  return mad(l.exponent, LN_2_1, l.fraction - mad(l.exponent, -LN_2_2, l.rest));
}

Real ENTRY(log)(Real x) { return with_special_values(x, natural(logarithm_of(x))); }

Real ENTRY(log2)(Real x) {
  Logarithm l = logarithm_of(x);
  Real small = mad(l.fraction, (Real)0.44269504088896340736, -CONSTANT(LOG2E) * l.rest);
  return with_special_values(x, l.exponent + (l.fraction + small));
}

Real ENTRY(log10)(Real x) {
  Logarithm l = logarithm_of(x);
  Real small = mad(l.fraction, (Real)-0.06570551809674817235,
                   mad(l.exponent, LOG10_2_2, -CONSTANT(LOG10E) * l.rest));
  return with_special_values(x, mad(l.exponent, LOG10_2_1, mad(l.fraction, (Real)0.5f, small)));
}

#if WIDTH == 64
// ln(sum + lost) = ln(sum) + lost / sum. Near 0, x is itself the fraction.
Real ENTRY(log1p)(Real x) {
  Pair sum = exact_sum(1, x);
  Split parts = near_one(sum.high);
  Logarithm l = from_fraction(parts.exponent, parts.exponent ? parts.significand - 1 : x);
  l.rest -= parts.exponent ? device_quotient(sum.low, at_most(sum.high, 0x1p100f)) : 0;
  return x == 0 ? x : with_special_values(sum.high, natural(l));
}
#endif
