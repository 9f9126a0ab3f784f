// The gamma function. libclc's is exp(lgamma(x)), which magnifies the error by lgamma(x).
//
// With x = n + t and |t| <= 1/2, the recurrence leads to gamma(1 + t) through factors that are all
// exact. Their product is kept in two words.
#include "format.h"

// The Taylor series of 1 / gamma(1 + t).
static constant Real series[] = {1.0,
                                 0.5772156649015329,
                                 -0.6558780715202539,
                                 -0.04200263503409524,
                                 0.16653861138229148,
                                 -0.04219773455554433,
                                 -0.009621971527876973,
                                 0.0072189432466631,
                                 -0.0011651675918590652,
                                 -0.00021524167411495098,
                                 0.0001280502823881162,
                                 -2.013485478078824e-05,
                                 -1.2504934821426706e-06,
                                 1.133027231981696e-06,
                                 -2.056338416977607e-07,
                                 6.116095104481416e-09,
                                 5.002007644469223e-09,
                                 -1.18127457048702e-09,
                                 1.0434267116911005e-10,
                                 7.782263439905071e-12,
                                 -3.696805618642206e-12};

#if WIDTH == 32
enum { TERMS = 11, MOST_FACTORS = 44, HEADROOM = 80 };
#else
enum { TERMS = 21, MOST_FACTORS = 190, HEADROOM = 600 };
#endif

static Real inverse_gamma_near_one(Real t) {
  Real sum = series[TERMS - 1];
#pragma unroll
  for (int i = TERMS - 2; i >= 0; i--)
    sum = mad(sum, t, series[i]);
  return sum;
}

// (1 + t)(2 + t)...(count + t) / 2^HEADROOM
static Real rising_product(Real t, int count) {
  Pair product = {power_of_two(-HEADROOM), 0};
  for (int i = 1; i <= count; i++) {
    Pair next = exact_product(product.high, i + t);
    product = (Pair){next.high, mad(product.low, i + t, next.low)};
  }
  return product.high + product.low;
}

Real ENTRY(tgamma)(Real x) {
  Real n = rint(x), t = n == 0 ? x : x - n;
  // Beyond MOST_FACTORS the result is out of range either way.
  int count = (int)(fabs(n) < MOST_FACTORS ? fabs(n) : MOST_FACTORS);
  Real product = rising_product(n > 0 ? t : -t, count - (n > 0));
  Real inverse = inverse_gamma_near_one(t);
  if (n > 0)
    return x == INFINITY ? x : product / inverse * power_of_two(HEADROOM);
  Real result = power_of_two(-HEADROOM) / t / (product * inverse);
  if (n < 0 && t == 0)
    return NAN;
  return is_even(n) ? result : -result;
}
