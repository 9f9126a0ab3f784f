// Lavapipe divides and takes roots exactly, which would hide a fault in their correction.
// DEFINE: %{run} = --api=vulkan --vulkan=--ieee-divide-sqrt -- --global=65536 zeros:i32:3 --print
// RUN: %check-run %s --clang='-I%build/maths32 -DWIDTH=32 -cl-fp32-correctly-rounded-divide-sqrt' %{run}
// RUN: %check-run %s --clang='-I%build/maths64 -DWIDTH=64' %{run}
// CHECK: k.0: 0 0 0
#include "Inputs/coarse.h"

#undef ENTRY
#define ENTRY(name) corrected_##name
Real corrected_residual(Real a, Real b, Real c) { return fma(a, b, c); }
#include "../../../device/maths/division.cl"

// Between 2^-15 and 2^17.
static Real scattered(ulong seed) {
  seed *= 0x9e3779b97f4a7c15;
  seed = (seed ^ seed >> 31) * 0xbf58476d1ce4e5b9;
  return real_of(bits_of(0x1p-15f) + (Bits)(seed >> (59 - FRACTION_BITS)));
}

static void check(global int *wrong, Real x, Real y) {
  if (corrected_divide(x, y) != x / y)
    atomic_inc(&wrong[0]);
  if (corrected_sqrt(x) != sqrt(x))
    atomic_inc(&wrong[1]);
  if (corrected_fmod(x, y) != fmod(x, y))
    atomic_inc(&wrong[2]);
}

kernel void k(global int *wrong) {
  uint id = get_global_id(0);
  Real x = scattered(2 * id), y = scattered(2 * id + 1);
  check(wrong, x, y);
  check(wrong, x * y, y);
  check(wrong, x * x, y);
  // Beside powers of two, quotients and roots come closest to ties.
  check(wrong, real_of(bits_of(1) + id % 256 - 128), real_of(bits_of(2) + id / 256 - 128));
  // A quotient of doubles that loses a few bits as a subnormal number.
  if (WIDTH == 64)
    check(wrong, x * power_of_two(20 - BIAS), y * 0x1p24f);
}
