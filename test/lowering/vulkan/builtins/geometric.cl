// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

TEST {
  float2 side = (float2)(F(3), F(-4));
  EXPECT(dot(side, (float2)(2, 1)) == 2 && dot(F(3), F(5)) == 15);
  EXPECT(all(cross((float3)(F(1), 2, 3), (float3)(4, 5, 7)) == (float3)(-1, 5, -3)));
  EXPECT(all(cross((float4)(F(1), 2, 3, NAN), (float4)(4, 5, 7, 9)) == (float4)(-1, 5, -3, 0)));
  EXPECT(length(F(-2)) == 2 && NEAR(length(side), 5.0f, 1e-6f));
  EXPECT(NEAR(length(side * 0x1p100f), 0x5p100f, 1e-6f));
  EXPECT(NEAR(length(side * 0x1p-100f), 0x5p-100f, 1e-6f));
  EXPECT(NEAR(length((double2)(D(0x3p900), 0x4p900)), 0x5p900, 1e-15));
  EXPECT(NEAR(distance(side, (float2)(-2, 8)), 13.0f, 1e-6f));
  EXPECT(NEAR(fast_length(side), 5.0f, 1e-3f) && NEAR(fast_distance(side, -side), 10.0f, 1e-3f));
  EXPECT(NEAR(normalize(side * 0x1p120f).y, -0.8f, 1e-6f));
  EXPECT(NEAR(normalize(side * 0x1p-120f).x, 0.6f, 1e-6f));
  EXPECT(NEAR(fast_normalize(side).x, 0.6f, 1e-3f) && NEAR(normalize(F(-9)), -1.0f, 1e-6f));
  EXPECT(all(normalize((float3)F(0)) == 0));
  float2 axis = normalize((float2)(F(-INFINITY), 7));
  EXPECT(NEAR(axis.x, -1.0f, 1e-6f) && axis.y == 0);
  DONE;
}
