// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

uint next(uint *state) {
  *state = *state * 1664525 + 1013904223;
  return *state ^ *state >> 15;
}

// Whether `down` and `up` are the floats on either side of `exact`.
bool brackets(float down, float up, float towards_zero, double exact) {
  uint apart = abs_diff(as_int(down), as_int(up));
  return down <= exact && exact <= up && apart == (down != exact) &&
         towards_zero == (exact < 0 ? up : down);
}

TEST {
  EXPECT(convert_uchar(N(int, 300)) == 44 && convert_long(N(char, -1)) == -1);
  EXPECT(convert_uchar_sat(N(int, 300)) == 255 && convert_uchar_sat(N(int, -1)) == 0);
  EXPECT(convert_char_sat(N(uchar, 200)) == 127 && convert_ulong_sat(N(short, -1)) == 0);
  EXPECT(convert_short_sat(N(long, -1L << 40)) == SHRT_MIN && convert_uint_sat(N(int, -1)) == 0);
  EXPECT(convert_int_sat(N(ushort, -1)) == 65535 && convert_int_sat(N(ulong, -1)) == INT_MAX);

  EXPECT(convert_int(F(-2.5)) == -2 && convert_int_rte(F(3.5)) == 4);
  EXPECT(convert_int_rtp(F(2.25)) == 3 && convert_long_rtn(D(-2.25)) == -3);
  EXPECT(all(convert_uchar8_sat_rte((float8)(F(-1), 0.5f, 1.5f, 254.6f, 1e9f, F(NAN), 7, 8)) ==
             (uchar8)(0, 0, 2, 255, 255, 0, 7, 8)));
  EXPECT(convert_int_sat(F(3e9)) == INT_MAX && convert_long_sat(F(-INFINITY)) == LONG_MIN);

  EXPECT(convert_float(N(uint, -1)) == 0x1p32f && convert_float_rtz(N(uint, -1)) == 0x1.fffffep31f);
  EXPECT(convert_float_rtp(N(int, INT_MIN)) == -0x1p31f && SAME(convert_float_rtn(N(int, 0)), 0));
  EXPECT(convert_double_rtn(N(long, LONG_MAX)) == 0x1.fffffffffffffp62);
  EXPECT(convert_float_rtz(D(1e300)) == FLT_MAX && convert_float_rtn(D(-1e300)) == -INFINITY);
  EXPECT(convert_float_rtz(D(INFINITY)) == INFINITY && IS_NAN(convert_float_rtp(D(NAN))));
  EXPECT(convert_double(F(0.1f)) == 0.1f && convert_float(D(0.1)) == 0.1f);

  uint state = zero;
  for (int i = 0; i < 2000; i++) {
    long n = (long)upsample(next(&state), next(&state)) >> (11 + i % 50);
    EXPECT(brackets(convert_float_rtn(n), convert_float_rtp(n), convert_float_rtz(n), n));
    double x = n * 0x1p-70;
    EXPECT(brackets(convert_float_rtn(x), convert_float_rtp(x), convert_float_rtz(x), x));
  }
  DONE;
}
