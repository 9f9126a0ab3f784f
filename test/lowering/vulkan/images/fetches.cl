// A read at integer coordinates, with a sampler that neither filters nor clamps, needs no sampler.
// RUN: %check-run %s -- zeros:f32:3 --print iota:f32:6 --image=2d:3,2:r:float
// RUN: %sprig --target=vulkan %s -S -o - | FileCheck %s --check-prefix=SPIRV
// CHECK: k.0: 5 3 4
// SPIRV:         OpImageFetch
// SPIRV-COUNT-2: OpImageSampleExplicitLod
// SPIRV-NOT:     OpImageSampleExplicitLod

constant sampler_t plain = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void k(global float *out, image2d_t in) {
  out[0] = read_imagef(in, plain, (int2)(2, 1)).x;
  out[1] = read_imagef(in, edge, (int2)(-1, 7)).x;
  out[2] = read_imagef(in, plain, (float2)(1.9f, 1.9f)).x;
}
