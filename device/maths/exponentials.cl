// The exponential, and the functions that are made from it.
#include "elementary.h"

// e^x = 2^exponent * (1 + excess).
typedef struct Exponential {
  int exponent;
  Real excess;
} Exponential;

// For r within half of ln 2.
static Real excess_of(Real r) { return mad(r * r, exp_tail(r), r); }

// For the exponent x + tail. A tail of -0 costs nothing.
static Exponential exponential_of(Real x, Real tail) {
  Whole n = nearest_whole(x * CONSTANT(LOG2E));
  Real r = mad(n.real, -LN_2_2, mad(n.real, -LN_2_1, x)) + tail;
  return (Exponential){n.integer, excess_of(r)};
}

// Every power is 0 or infinite well before this exponent.
enum { LIMIT = (BIAS + 1) / 4 * 5 };
static Real bounded(Real x) { return fabs(x) > LIMIT ? with_sign_of(x, LIMIT) : x; }

static Real power_of_e(Real x, Real tail) {
  Exponential e = exponential_of(bounded(x), fabs(x) > LIMIT ? -0.0f : tail);
  return scaled(1 + e.excess, e.exponent);
}

// e^x - 1, where e^x is in range.
static Real moderate_expm1(Real x) {
  Exponential e = exponential_of(x, -0.0f);
  return mad(power_of_two(e.exponent), e.excess, power_of_two(e.exponent) - 1);
}

Real ENTRY(exp)(Real x) { return power_of_e(x, -0.0f); }

Real ENTRY(exp2)(Real x) {
  Whole n = nearest_whole(bounded(x));
  return scaled(1 + excess_of((bounded(x) - n.real) * CONSTANT(LN2)), n.integer);
}

Real ENTRY(tanh)(Real x) {
  Real e = moderate_expm1(2 * at_most(fabs(x), 20));
  return with_sign_of(x, near_quotient(e, e + 2));
}

// erfc t = e^(-t (t + tail)), where the tail is close to a polynomial in u.
Real ENTRY(erf)(Real x) {
  Real t = at_most(fabs(x), WIDTH == 32 ? 4 : 6), u = near_quotient(t - 2, t + 3);
  return with_sign_of(x, fabs(moderate_expm1(-t * (t + erf_tail(u)))));
}

// Dekker's two-sum, for an `a` that is 0 or larger than b.
static Pair ordered_sum(Real a, Real b) { return (Pair){a + b, b - (a + b - a)}; }

// 2s^3 / 3. Floats do without the low part.
static Pair cubic_term(Real s) {
  if (WIDTH == 32)
    return (Pair){s * s * s * TWO_THIRDS_1, 0};
  Pair square = exact_product(s, s), cube = exact_product(square.high, s);
  Pair term = exact_product(cube.high, TWO_THIRDS_1);
  Real lost = mad(mad(square.low, s, cube.low), TWO_THIRDS_1, cube.high * TWO_THIRDS_2);
  return (Pair){term.high, term.low + lost};
}

// A power magnifies the error of the logarithm by as much as the largest exponent. As in
// logarithms.cl, ln(1 + f) = 2s + 2s^3 / 3 + ... with s = f / (2 + f).
static Pair precise_logarithm(Real x) {
  Split parts = near_one(x);
  Real f = parts.significand - 1, exponent = parts.exponent;
  Pair divisor = ordered_sum(2, f);
  Real reciprocal = near_reciprocal(divisor.high);
  Real s = f * reciprocal, z = s * s;
  Real lost = mad(-s, divisor.low, ENTRY(residual)(-s, divisor.high, f)) * reciprocal;

  Pair cubic = cubic_term(s), first = ordered_sum(exponent * LN_2_1, 2 * s);
  Pair second = ordered_sum(first.high, cubic.high);
  Real rest = mad(2 * lost, mad(z, 1 + z, 1), mad(s * z * z, pow_tail(z), cubic.low));
  return ordered_sum(second.high, mad(exponent, LN_2_2, rest) + (first.low + second.low));
}

// |x|^y, unless y is 0 or either is a NaN.
static Real power_of_size(Real x, Real y) {
  // Beyond this every power but those of 1 is out of range, and the product would overflow.
  Real moderate = fabs(y) > 0x1p70f ? with_sign_of(y, 0x1p70f) : y;
  Pair logarithm = precise_logarithm(x), product = exact_product(moderate, logarithm.high);
  Real power = power_of_e(product.high, mad(moderate, logarithm.low, product.low));
  return is_ordinary(x) ? power : !magnitude_of(x) == !sign_of(y) ? 0 : INFINITY;
}

Real ENTRY(pow)(Real x, Real y) {
  bool is_whole = floor(y) == y, is_odd = is_whole & (2 * floor(y / 2) != y);
  Real power = with_sign_of(is_odd ? x : 0, power_of_size(x, y));
  bool is_undefined = isunordered(x, y) | ((bool)sign_of(x) & is_ordinary(x) & !is_whole);
  return x == 1 || y == 0 ? 1 : is_undefined ? NAN : power;
}

Real ENTRY(powr)(Real x, Real y) {
  bool is_undefined = isunordered(x, y) || bits_of(x) > SIGN || (y == 0 && !is_ordinary(x)) ||
                      (x == 1 && isinf(y));
  return is_undefined ? NAN : power_of_size(x, y);
}
