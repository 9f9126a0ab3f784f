// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

TEST {
  float4 a = (float4)(F(1), F(2), F(3), F(NAN)), b = (float4)F(2);
  EXPECT(all(isequal(a, b) == (int4)(0, -1, 0, 0)) && isequal(a.y, b.y) == 1);
  EXPECT(all(isnotequal(a, b) == (int4)(-1, 0, -1, -1)));
  EXPECT(all(isless(a, b) == (int4)(-1, 0, 0, 0)) && all(isgreater(a, b) == (int4)(0, 0, -1, 0)));
  EXPECT(all(islessequal(a, b) == (int4)(-1, -1, 0, 0)));
  EXPECT(all(isgreaterequal(a, b) == (int4)(0, -1, -1, 0)));
  EXPECT(all(islessgreater(a, b) == (int4)(-1, 0, -1, 0)));
  EXPECT(all(isordered(a, b) == (int4)(-1, -1, -1, 0)) && isunordered(a.w, b.w) == 1);

  double4 odd = (double4)(D(-0.0), D(1), D(-INFINITY), D(NAN));
  EXPECT(all(isnan(odd) == (long4)(0, 0, 0, -1)) && all(isinf(odd) == (long4)(0, 0, -1, 0)));
  EXPECT(all(isfinite(odd) == (long4)(-1, -1, 0, 0)) && all(signbit(odd.xy) == (long2)(-1, 0)));
  EXPECT(all(isnormal(odd) == (long4)(0, -1, 0, 0)) && !isnormal(F(0x1p-130f)));

  EXPECT(any((char16)(N(char8, 1), N(char4, 0), 1, 2, -1, 3)) == 1 && any(N(int2, 1)) == 0);
  EXPECT(all((short3)(N(short, -1), -2, 1)) == 0 && all(N(int, -8)) == 1);
  EXPECT(select(3, 4, N(int, 2)) == 4 && select(3.0f, 4.0f, N(uint, 0)) == 3);
  EXPECT(all(select((int2)3, (int2)4, (uint2)(N(uint, 2), 1u << 31)) == (int2)(3, 4)));
  EXPECT(bitselect(N(uchar, 0x0f), (uchar)0xf0, (uchar)0x3c) == 0x33);
  EXPECT(bitselect(F(2), F(-3), -0.0f) == -2);
  DONE;
}
