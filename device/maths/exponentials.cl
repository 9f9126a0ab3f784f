// The exponential, and the functions that are made from e^x - 1.
#include "elementary.h"

// e^x = 2^exponent * (1 + excess).
typedef struct Exponential {
  int exponent;
  Real excess;
} Exponential;

// For r within half of ln 2.
static Real excess_of(Real r) { return mad(r * r, exp_tail(r), r); }

static Exponential exponential_of(Real x) {
  Whole n = nearest_whole(x * CONSTANT(LOG2E));
  return (Exponential){n.integer, excess_of(mad(n.real, -LN_2_2, mad(n.real, -LN_2_1, x)))};
}

// e^x - 1, where e^x is in range.
static Real moderate_expm1(Real x) {
  Exponential e = exponential_of(x);
  return mad(power_of_two(e.exponent), e.excess, power_of_two(e.exponent) - 1);
}

#if WIDTH == 64
// Every result is 0 or infinite well before the limit.
static Real bounded(Real x) { return fabs(x) > 1280 ? with_sign_of(x, 1280) : x; }

Real ENTRY(exp)(Real x) {
  Exponential e = exponential_of(bounded(x));
  return scaled(1 + e.excess, e.exponent);
}

Real ENTRY(exp2)(Real x) {
  Whole n = nearest_whole(bounded(x));
  return scaled(1 + excess_of((bounded(x) - n.real) * M_LN2), n.integer);
}
#endif

Real ENTRY(tanh)(Real x) {
  Real e = moderate_expm1(2 * at_most(fabs(x), 20));
  return with_sign_of(x, near_quotient(e, e + 2));
}

// erfc t = e^(-t (t + tail)), where the tail is close to a polynomial in u.
Real ENTRY(erf)(Real x) {
  Real t = at_most(fabs(x), WIDTH == 32 ? 4 : 6), u = near_quotient(t - 2, t + 3);
  return with_sign_of(x, fabs(moderate_expm1(-t * (t + erf_tail(u)))));
}
