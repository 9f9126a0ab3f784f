// Before LLVM 17, images, samplers and events were pointers.
// DEFINE: %{launch} = -- --global=2 --local=2 zeros:f32:8 --print \
// DEFINE:   buffer:f32:1,2 --image=2d:2,1:r:float buffer:f32:10,20 --image=2d:2,1:r:float \
// DEFINE:   zeros:i32:2 --image=2d:2,1:r:signed_int32 --print zeros:f32:1 --image=3d:1,1,1:r:float \
// DEFINE:   sampler:unnormalized:clamp:nearest buffer:f32:7,8
// RUN: %check-run %s --api=vulkan --compiler=clang-14 --clang=--target=spir64 %{launch}
// RUN: %check-run %s --api=vulkan --compiler=clang-14 --clang='--target=spir -cl-std=CL2.0' %{launch}
// CHECK: k.0: 2 20 2 0 8 7 1 1
// CHECK: k.3: 2 3

// RUN: clang-14 --target=spir64 -O2 -g -c -emit-llvm %s -o %t.bc
// RUN: %sprig --target=vulkan -S %t.bc -o - | FileCheck %s --check-prefix=BITCODE
// BITCODE-COUNT-3: ArgumentSampledImage

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__attribute__((noinline)) float texel(image2d_t image, sampler_t sampler, int x) {
  return read_imagef(image, sampler, (int2)(x, 0)).x;
}

__attribute__((noinline)) void mark(write_only image2d_t image, int x, int value) {
  write_imagei(image, (int2)(x, 0), value);
}

kernel void k(global float *out, image2d_t a, image2d_t b, write_only image2d_t marks,
              image3d_t unused, sampler_t border, global float *in) {
  int i = get_local_id(0);
  out[i] = i ? texel(b, edge, 5) : texel(a, edge, 5);
  out[2 + i] = texel(a, border, 1 + i);
  mark(marks, i, get_image_width(b) + i);

  local float copy[2];
  event_t events[2] = {async_work_group_copy(copy, in, 1, 0),
                       async_work_group_copy(copy + 1, in + 1, 1, 0)};
  wait_group_events(2, events);
  out[4 + i] = copy[1 - i];
  out[6 + i] = read_imagef(a, (int2)(0, 0)).x;
}
