// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

TEST {
  EXPECT(abs(N(int, -INT_MAX)) == INT_MAX && abs(N(char, -5)) == 5 && abs(N(uint, -5)) == -5u);
  EXPECT(abs_diff(N(int, -3), INT_MAX) == 0x80000002u && abs_diff(N(uchar, 3), (uchar)250) == 247);
  EXPECT(add_sat(N(short, 30000), (short)9000) == SHRT_MAX && add_sat(N(uint, -2), 5u) == UINT_MAX);
  EXPECT(sub_sat(N(long, LONG_MIN), 1L) == LONG_MIN && sub_sat(N(uchar, 2), (uchar)3) == 0);
  EXPECT(hadd(N(int, -3), 0) == -2 && hadd(N(uint, -1), UINT_MAX - 1) == UINT_MAX - 1);
  EXPECT(rhadd(N(int, -3), 0) == -1 && rhadd(N(uchar, 255), (uchar)254) == 255);
  EXPECT(mul_hi(N(int, -2), INT_MAX) == -1 && mul_hi(N(uint, -2), 0x7fffffffu) == 0x7ffffffe);
  EXPECT(mul_hi(N(long, LONG_MIN), 6L) == -3 && mul_hi(N(ulong, -1), 6UL) == 5);
  EXPECT(mad_hi(N(char, -128), (char)4, (char)7) == 5);
  EXPECT(all(mad_hi(N(uint8, 1 << 30), (uint8)(0, 4, 8, 12, 16, 20, 24, 28), (uint8)1) ==
             (uint8)(1, 2, 3, 4, 5, 6, 7, 8)));
  EXPECT(mad_sat(N(int, 1 << 16), -(1 << 16), 5) == INT_MIN);
  EXPECT(mad_sat(N(int, 1 << 16), 1 << 15, -1) == INT_MAX);
  EXPECT(mad_sat(N(ulong, 1UL << 32), 1UL << 32, 0UL) == ULONG_MAX);
  EXPECT(mul24(N(int, -300), 7) == -2100 && mad24(N(uint, 300), 7u, 1u) == 2101);
  EXPECT(clz(N(uchar, 0)) == 8 && clz(N(int, 1)) == 31 && clz(N(long, 1L << 40)) == 23);
  EXPECT(popcount(N(short, -1)) == 16 && popcount(N(ulong, 0xf00000000f)) == 8);
  EXPECT(rotate(N(uchar, 0x81), (uchar)9) == 3 && rotate(N(uint, 3), -1u) == 0x80000001);
  EXPECT(upsample(N(char, -1), (uchar)0x80) == -128 && upsample(N(uint, 1), -1u) == 0x1ffffffff);
  EXPECT(min(N(int, -1), 1) == -1 && min(N(uint, -1), 1u) == 1 && max(N(char, -1), (char)1) == 1);
  EXPECT(all(clamp(N(short3, 0) + (short3)(-9, 2, 9), (short)-3, (short)3) == (short3)(-3, 2, 3)));
  DONE;
}
