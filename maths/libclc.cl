// The functions that come from libclc, under the names that lowering calls.
#include "format.h"

#define UNARY(name)                                                                                \
  Real ENTRY(name)(Real x) { return name(x); }
#define BINARY(name, Second)                                                                       \
  Real ENTRY(name)(Real x, Second y) { return name(x, y); }

UNARY(acos)
UNARY(acosh)
UNARY(acospi)
UNARY(asin)
UNARY(asinh)
UNARY(asinpi)
UNARY(atan)
UNARY(atanh)
UNARY(atanpi)
UNARY(cbrt)
UNARY(cos)
UNARY(cosh)
UNARY(cospi)
UNARY(erf)
UNARY(erfc)
UNARY(exp)
UNARY(exp2)
UNARY(exp10)
UNARY(expm1)
UNARY(lgamma)
UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(log1p)
UNARY(logb)
UNARY(sin)
UNARY(sinh)
UNARY(sinpi)
UNARY(tan)
UNARY(tanh)
UNARY(tanpi)
BINARY(atan2, Real)
BINARY(atan2pi, Real)
BINARY(hypot, Real)
BINARY(nextafter, Real)
BINARY(pow, Real)
BINARY(powr, Real)
BINARY(pown, int)
BINARY(rootn, int)

int ENTRY(ilogb)(Real x) { return ilogb(x); }

// What lgamma_r stores.
int ENTRY(gamma_sign)(Real x) {
  int sign;
  lgamma_r(x, &sign);
  return sign;
}

#if WIDTH == 32
// libclc's file has no halves.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
float __sprig_nextafter_f16(float x, float y) {
  if (!islessgreater(x, y))
    return x == y ? y : NAN;
  ushort from = as_ushort((half)x), towards = as_ushort((half)y);
  return as_half((ushort)(x == 0 ? (towards & 0x8000) + 1 : (x < y) == (x > 0) ? from + 1 : from - 1));
}
#endif
