// Vectors of every width, second results in every address space, and 32-bit modules.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- --global=1 zeros:i32:4 --print i32:0 zeros:u32:16
// RUN: %check-run %s --api=vulkan --clang=--target=spirv32 --vulkan=--ieee-divide-sqrt -- --global=1 zeros:i32:4 --print i32:0 zeros:u32:16
// CHECK: k.0: 0 0 0 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include "../../lowering/vulkan/builtins/Inputs/expect.h"

TEST {
  float16 counts = (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + F(0);
  EXPECT(all(fmod(counts * 17, 16) == counts));
  EXPECT(all(ilogb((double3)(D(1), 10, 0.3)) == (int3)(0, 3, -2)));
  EXPECT(all(rint(pown((float2)(F(2), 3), (int2)(5, 2))) == (float2)(32, 9)));
  EXPECT(all(fma(convert_half8(counts.lo), (half8)2, (half8)1) == convert_half8(counts.odd)));
  EXPECT(all((double2)(D(1), 2) / (double2)(D(3), -7) == (double2)(1.0 / 3, 2.0 / -7)));

  float4 cosines, sines = sincos((float4)(F(0), 1, 2, 1e20f), &cosines);
  EXPECT(all(fabs(sines - (float4)(0, 0.84147098f, 0.90929743f, 0.65657668f)) < 1e-6f));
  EXPECT(all(fabs(cosines - (float4)(1, 0.54030231f, -0.41614684f, 0.75425931f)) < 1e-6f));

  local int2 signs;
  EXPECT(fabs(lgamma_r((double2)(D(4), -0.5), &signs).x - 1.791759469228055) < 1e-14);
  EXPECT(all(signs == (int2)(1, -1)));

  global int4 *quotients = (global int4 *)memory;
  EXPECT(all(remquo((float4)(F(7), -9, 5, 1000), (float4)2, quotients) == (float4)(-1, -1, 1, 0)));
  EXPECT(all(*quotients == (int4)(4, -4, 2, 500 % 128)));
  DONE;
}
