// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

// Stores the value with each rounding, and compares the halves' bits.
bool rounds_to(global uint *memory, float value, ushort4 even_zero_up_down) {
  global half *halves = (global half *)memory;
  vstore_half(value, 0, halves);
  vstore_half_rtz(value, 1, halves);
  vstore_half_rtp(value, 2, halves);
  vstore_half_rtn(value, 3, halves);
  barrier(CLK_GLOBAL_MEM_FENCE);
  return all(as_ushort4(vload2(0, memory)) == even_zero_up_down);
}

TEST {
  prefetch(memory, 16);
  EXPECT(all(vload3(2, memory + 1) == (uint3)(7, 8, 9)) && vload16(1, memory + 1).sf == 32);
  vstore3((uint3)(70, 71, 72), 1, memory + 1);
  EXPECT(all(vload8(0, memory) == (uint8)(0, 1, 2, 3, 70, 71, 72, 7)));
  uchar bytes[8] = {0};
  vstore4(N(uchar4, 9), zero, bytes + 1);
  EXPECT(all(vload8(0, bytes) == (uchar8)(0, 9, 9, 9, 9, 0, 0, 0)));

  int4 low = N(int4, 0) + (int4)(10, 11, 12, 13), high = low + 4;
  EXPECT(all(shuffle(low, (uint2)(7, 0)) == (int2)(13, 10)));
  EXPECT(all(shuffle(low, N(uint2, 0) + (uint2)(7, 0)) == (int2)(13, 10)));
  EXPECT(all(shuffle2(low, high, (uint4)(7, 0, 12, 3)) == (int4)(17, 10, 14, 13)));
  EXPECT(all(shuffle2(low, high, N(uint4, 0) + (uint4)(7, 0, 12, 3)) == (int4)(17, 10, 14, 13)));

  EXPECT(rounds_to(memory, F(0x1.002p0f), (ushort4)(0x3c00, 0x3c00, 0x3c01, 0x3c00)));
  EXPECT(rounds_to(memory, F(-0x1.006p0f), (ushort4)(0xbc02, 0xbc01, 0xbc01, 0xbc02)));
  EXPECT(rounds_to(memory, F(65520), (ushort4)(0x7c00, 0x7bff, 0x7c00, 0x7bff)));
  EXPECT(rounds_to(memory, F(0x1p40f), (ushort4)(0x7c00, 0x7bff, 0x7c00, 0x7bff)));
  EXPECT(rounds_to(memory, F(-INFINITY), (ushort4)0xfc00));
  EXPECT(rounds_to(memory, F(0x1.8p-24f), (ushort4)(2, 1, 2, 1)));
  EXPECT(rounds_to(memory, F(-0x1p-60f), (ushort4)(0x8000, 0x8000, 0x8000, 0x8001)));

  global half *halves = (global half *)memory;
  vstore_half4((float4)(F(0x3p-24f), F(-1.5), F(INFINITY), F(NAN)), 1, halves);
  vstore_half(D(0x1.0020000001p0), 0, halves); // rounding by way of float would give 1
  EXPECT(all(vloada_half3(1, halves) == (float3)(0x3p-24f, -1.5f, INFINITY)));
  EXPECT(IS_NAN(vload_half3(2, halves).y) && vload_half(0, halves) == 0x1.004p0f);
  DONE;
}
