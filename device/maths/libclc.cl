// The functions that come from libclc, under the names that lowering calls.
#include "format.h"

#define UNARY(name)                                                                                \
  Real ENTRY(name)(Real x) { return name(x); }
#define BINARY(name, Second)                                                                       \
  Real ENTRY(name)(Real x, Second y) { return name(x, y); }

UNARY(acosh)
UNARY(acospi)
UNARY(asinh)
UNARY(atanh)
UNARY(cosh)
UNARY(erfc)
UNARY(exp10)
UNARY(logb)
UNARY(sinh)
BINARY(pown, int)
#if WIDTH == 32
UNARY(log1p)
BINARY(hypot, Real)
#endif

int ENTRY(ilogb)(Real x) { return ilogb(x); }

// What lgamma_r stores.
int ENTRY(gamma_sign)(Real x) {
  int sign;
  lgamma_r(x, &sign);
  return sign;
}

// These correct libclc's special values (OpenCL C, "Edge Case Behavior").

static Real zero_like(Real x) { return real_of(sign_of(x)); }

// A subnormal double counts, on a device that flushes. Without the product, LLVM would take x itself
// for zero_like(x).
static bool is_zero_double(Real x) { return WIDTH == 64 && 2 * x == 0; }

// On doubles libclc turns -0 into +0.
#define KEEPS_ZERO(name)                                                                           \
  Real ENTRY(name)(Real x) { return is_zero_double(x) ? zero_like(x) : name(x); }

KEEPS_ZERO(asin)
KEEPS_ZERO(asinpi)
KEEPS_ZERO(atanpi)
KEEPS_ZERO(expm1)

Real ENTRY(sinpi)(Real x) {
  Real sine = sinpi(x);
  return sine == 0 ? zero_like(x) : sine;
}

Real ENTRY(cospi)(Real x) {
  Real cosine = cospi(x);
  return cosine == 0 ? 0 : cosine;
}

Real ENTRY(tanpi)(Real x) {
  Real tangent = tanpi(x);
  return tangent == 0 ? zero_like(is_even(x) || fabs(x) < 1 ? x : -x) : tangent;
}

// On doubles libclc returns a y that equals 0, which a subnormal one does on a device that flushes.
static Real flushed(Real angle) { return is_zero_double(angle) ? zero_like(angle) : angle; }

Real ENTRY(atan2pi)(Real y, Real x) {
  return x == INFINITY && isfinite(y) ? zero_like(y) : flushed(atan2pi(y, x));
}

Real ENTRY(lgamma)(Real x) { return x == -INFINITY ? INFINITY : lgamma(x); }

// On floats libclc flushes results below 2^-125, which only the roots 1 and -1 can give.
Real ENTRY(rootn)(Real x, int n) {
  if (WIDTH == 32 && (n == 1 || n == -1))
    return n == 1 ? x : 1 / x;
  return rootn(x, n);
}

// Counts the numbers from zero, downwards for a negative one.
static SignedBits rank_of(Real x) { return sign_of(x) ? -magnitude_of(x) : magnitude_of(x); }

// libclc 19 loses the sign of a zero.
Real ENTRY(nextafter)(Real x, Real y) {
  SignedBits from = rank_of(x), to = rank_of(y);
  if (magnitude_of(x) > INFINITE || magnitude_of(y) > INFINITE)
    return NAN;
  if (from == to)
    return y;
  return real_of(from == 0                   ? sign_of(y) + 1
                 : (from < to) == (from > 0) ? bits_of(x) + 1
                                             : bits_of(x) - 1);
}

#if WIDTH == 32
// libclc's bitcode has no functions of half.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
float __sprig_nextafter_f16(float x, float y) {
  if (!islessgreater(x, y))
    return x == y ? y : NAN;
  ushort from = as_ushort((half)x), towards = as_ushort((half)y);
  return as_half((ushort)(x == 0               ? (towards & 0x8000) + 1
                          : (x < y) == (x > 0) ? from + 1
                                               : from - 1));
}
#endif
