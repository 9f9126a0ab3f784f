// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

TEST {
  EXPECT(floor(F(-1.5)) == -2 && ceil(F(1.25)) == 2 && trunc(F(-1.75)) == -1 && fabs(D(-3)) == 3);
  EXPECT(rint(F(2.5)) == 2 && round(F(2.5)) == 3 && round(D(-0.5)) == -1);
  EXPECT(round(F(0x1.fffffep-2f)) == 0 && SAME(copysign(F(0), F(-1)), -0.0f));
  EXPECT(fmin(F(NAN), F(1)) == 1 && fmax(F(2), F(NAN)) == 2 && max(F(2), F(3)) == 3);
  EXPECT(all(clamp((float8)(F(-5), 0, 1, 2, 3, 4, 5, 6), 1.0f, 4.0f) ==
             (float8)(1, 1, 1, 2, 3, 4, 4, 4)));
  EXPECT(maxmag(F(-3), F(2)) == -3 && minmag(F(-3), F(2)) == 2 && maxmag(F(-2), F(2)) == 2);
  EXPECT(fdim(F(5), F(3)) == 2 && SAME(fdim(F(3), F(5)), 0) && IS_NAN(fdim(F(NAN), F(1))));
  EXPECT(IS_NAN(nan(N(uint, 1))) && ldexp(F(3), N(int, 4)) == 48 && mad(F(2), F(3), F(4)) == 10);

  int exponent;
  float whole;
  EXPECT(frexp(F(-24), &exponent) == -0.75f && exponent == 5);
  EXPECT(frexp(F(INFINITY), &exponent) == INFINITY && exponent == 0);
  EXPECT(fract(F(-1.25), &whole) == 0.75f && whole == -2);
  EXPECT(fract(F(-0x1p-40f), &whole) == 0x1.fffffep-1f && whole == -1);
  EXPECT(fract(F(INFINITY), &whole) == 0 && whole == INFINITY);
  EXPECT(modf(F(-1.25), &whole) == -0.25f && whole == -1 && SAME(modf(F(-3), &whole), -0.0f));

  EXPECT(sign(F(-7)) == -1 && sign(F(0.5)) == 1 && SAME(sign(F(-0.0)), -0.0f) && sign(F(NAN)) == 0);
  EXPECT(all(step(F(1), (float3)(0, 1, 2)) == (float3)(0, 1, 1)) && mix(F(2), 6.0f, 0.25f) == 3);
  EXPECT(NEAR(smoothstep(F(1), 5.0f, 2.0f), 0.15625f, 1e-6f) && smoothstep(F(1), 5.0f, 9.0f) == 1);
  EXPECT(NEAR(degrees(F(M_PI_F)), 180.0f, 3e-7f) && NEAR(radians(D(90)), M_PI_2, 1e-15));

  EXPECT(NEAR(sqrt(F(2)), M_SQRT2_F, 3e-7f) && sqrt(D(2)) == M_SQRT2 && IS_NAN(sqrt(F(-1))));
  EXPECT(NEAR(rsqrt(F(2)), M_SQRT1_2_F, 3e-7f) && NEAR(rsqrt(D(2)), M_SQRT1_2, 4e-16));
  EXPECT(rsqrt(F(0)) == INFINITY && IS_NAN(rsqrt(F(-1))));

  EXPECT(NEAR(native_sin(F(1)), 0.841471f, 1e-3f) && NEAR(half_cos(F(1)), 0.540302f, 1e-3f));
  EXPECT(NEAR(native_tan(F(1)), 1.557408f, 1e-3f) && NEAR(native_exp(F(1)), M_E_F, 1e-3f));
  EXPECT(NEAR(native_exp2(F(3)), 8.0f, 1e-3f) && NEAR(half_exp10(F(2)), 100.0f, 1e-3f));
  EXPECT(NEAR(native_log(F(10)), M_LN10_F, 1e-3f) && NEAR(half_log2(F(8)), 3.0f, 1e-3f));
  EXPECT(NEAR(native_log10(F(1000)), 3.0f, 1e-3f) && NEAR(native_recip(F(4)), 0.25f, 1e-3f));
  EXPECT(NEAR(native_powr((float16)F(3), (float16)2).sd, 9.0f, 1e-3f));
  EXPECT(NEAR(native_rsqrt((float8)F(4)).s7, 0.5f, 1e-3f));
  EXPECT(NEAR(native_sqrt(F(9)), 3.0f, 1e-3f) && NEAR(half_divide(F(1), 8.0f), 0.125f, 1e-3f));
  DONE;
}
