// Lavapipe divides and takes roots exactly, which would hide a fault in their correction. So this
// gives the library's source estimates that are only as good as Vulkan promises.
// RUN: %check-run %s --api=vulkan --clang='-DWIDTH=32 -cl-fp32-correctly-rounded-divide-sqrt' --vulkan=--ieee-divide-sqrt -- --global=65536 zeros:i32:2 --print
// RUN: %check-run %s --api=vulkan --clang=-DWIDTH=64 --vulkan=--ieee-divide-sqrt -- --global=65536 zeros:i32:2 --print
// CHECK: k.0: 0 0
#include "../../../device/maths/format.h"

// Up to 3 ULP of a float either way.
static Real spoilt(Real x) {
  long error = ((long)(get_global_id(0) % 7) - 3) * (long)BIT(FRACTION_BITS - 23);
  return real_of(bits_of(x) + error);
}

Real __attribute__((overloadable)) coarse_inverse_root(Real x);
#define device_quotient(x, y) spoilt((x) / (y))
#define __spirv_glsl_InverseSqrt coarse_inverse_root
#undef ENTRY
#define ENTRY(name) corrected_##name
#include "../../../device/maths/division.cl"

Real __attribute__((overloadable)) coarse_inverse_root(Real x) { return spoilt(1 / sqrt(x)); }

// Between 2^-15 and 2^17.
static Real scattered(ulong seed) {
  seed *= 0x9e3779b97f4a7c15;
  seed = (seed ^ seed >> 31) * 0xbf58476d1ce4e5b9;
  return real_of(bits_of(0x1p-15f) + (Bits)(seed >> (59 - FRACTION_BITS)));
}

kernel void k(global int *wrong) {
  Real x = scattered(2 * get_global_id(0)), y = scattered(2 * get_global_id(0) + 1);
  if (corrected_divide(x, y) != x / y || corrected_divide(x * y, y) != x * y / y)
    atomic_inc(&wrong[0]);
  if (corrected_sqrt(x) != sqrt(x) || corrected_sqrt(x * x) != sqrt(x * x))
    atomic_inc(&wrong[1]);
}
