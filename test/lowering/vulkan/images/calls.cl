// Handles pass through functions that kernels share, and are chosen at run time.
// DEFINE: %{launch} = -- \
// DEFINE:   --kernel=choose --global=4 zeros:f32:4 --print buffer:f32:1,2 --image=2d:2,1:r:float buffer:f32:10,20 --image=2d:2,1:r:float \
// DEFINE:   --kernel=other buffer:f32:5,6 --image=2d:2,1:r:float zeros:f32:1 --print sampler:unnormalized:clamp:nearest
// RUN: %check-run %s --clang=-cl-std=CL2.0 %{launch}
// RUN: %check-run %s --api=vulkan --compiler=clang-14 --clang='--target=spir64 -cl-std=CL2.0' %{launch}
// CHECK: choose.0: 2 20 0 0
// CHECK: other.1: 6

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

__attribute__((noinline)) float inner(image2d_t image, sampler_t s, int x) {
  return read_imagef(image, s, (int2)(x, 0)).x;
}

__attribute__((noinline)) float outer(image2d_t image, sampler_t s, int x) {
  return inner(image, s, x);
}

float either(image2d_t a, image2d_t b, sampler_t s, bool second) {
  if (second)
    return outer(b, s, 2);
  return outer(a, s, 2);
}

kernel void choose(global float *out, image2d_t a, image2d_t b) {
  int i = get_global_id(0);
  out[i] = i < 2 ? either(a, b, edge, i & 1) : either(a, b, border, i & 1);
}

kernel void other(image2d_t image, global float *out, sampler_t s) { *out = outer(image, s, 1); }
