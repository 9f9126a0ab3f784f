// A fused multiply-add from operations that each round. Vulkan's Fma may round twice.
// Boldo and Melquiond, "Emulation of FMA and correctly rounded sums".
#include "format.h"

Real ENTRY(residual)(Real a, Real b, Real c) {
  Pair x = halves_of(a), y = halves_of(b);
  return x.high * y.high + c + x.high * y.low + x.low * y.high + x.low * y.low;
}

Real TWIN(residual, fused)(Real a, Real b, Real c) { return mad(a, b, c); }

// 1 if the exact value is larger in magnitude than x.high, -1 if it is smaller, and else 0.
static int excess_of(Pair x) {
  if (!islessgreater(x.low, (Real)0))
    return 0;
  return sign_of(x.low) == sign_of(x.high) ? 1 : -1;
}

// An inexact number ends in a 1, so that it is no tie when it is rounded again, more coarsely.
static Real rounded_to_odd(Pair x) {
  Bits bits = bits_of(x.high);
  return real_of(bits & 1 ? bits : bits + excess_of(x));
}

// Nothing may overflow or underflow. Of the result's low part only the sign is right.
static Pair moderate_fma(Real a, Real b, Real c) {
  Pair product = exact_product(a, b), sum = exact_sum(c, product.high);
  return exact_sum(sum.high, rounded_to_odd(exact_sum(sum.low, product.low)));
}

static Real extreme_fma(Real a, Real b, Real c) {
  if (!is_ordinary(a) || !is_ordinary(b) || magnitude_of(c) >= INFINITE)
    return unscaled(a) * unscaled(b) + c;
  int exponent = fields_of(a).exponent + fields_of(b).exponent;
  int lead = is_ordinary(c) ? fields_of(c).exponent - exponent : 0;
  if (lead > FRACTION_BITS + 4) // the product is below a quarter of c's last place
    return c;
  // Any c below the product's last bit only breaks a tie.
  Real addend = unscaled(c) * power_of_two(max(lead, -2 * FRACTION_BITS - 8));
  Pair sum = moderate_fma(unscaled(a), unscaled(b), addend);
  Fields fields = fields_of(sum.high);
  Bits bits =
      normalised((fields.significand << GUARD_BITS) + excess_of(sum), fields.exponent + exponent);
  return sum.high == 0 ? 0 : real_of(sign_of(sum.high) | bits);
}

static bool is_within(Real x, int exponent) {
  return (fabs(x) >= power_of_two(-exponent)) & (fabs(x) <= power_of_two(exponent));
}

Real ENTRY(fma)(Real a, Real b, Real c) {
  if (is_within(a, BIAS / 4) & is_within(b, BIAS / 4) & (is_within(c, BIAS / 2) | !magnitude_of(c)))
    return moderate_fma(a, b, c).high;
  return extreme_fma(a, b, c);
}

Real TWIN(fma, fused)(Real a, Real b, Real c) { return mad(a, b, c); }

#if WIDTH == 32
// For values of type half held in floats, whose product is exact. The caller rounds the result to
// half.
float __sprig_fma_f16(float a, float b, float c) { return rounded_to_odd(exact_sum(a * b, c)); }
#endif
