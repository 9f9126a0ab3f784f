// Depth, multisampled and mipmapped images, and half texels.
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O0 -g -emit-llvm -c %s -o %t.bc
// RUN: %sprig --target=vulkan --verify-each --kernel=k %t.bc -o - | %spirv-dis | FileCheck %s
// RUN: not %sprig --target=vulkan --kernel=write_level %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=LEVEL
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 --vulkan=--kernel=depth --check-prefix=DEPTH -- \
// RUN:   zeros:f32:2 --print buffer:f32:0.25,0.5 --image=2d:2,1:depth:float
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// DEPTH: depth.0: 0.5 0.25
kernel void depth(global float2 *out, image2d_depth_t image) {
  const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  *out = (float2)(read_imagef(image, edge, (int2)(5, 0)), read_imagef(image, (int2)0));
}

kernel void k(global float4 *out, image2d_array_msaa_t samples, image2d_t levels,
              write_only image2d_t halves, sampler_t s, float2 at) {
  // CHECK: OpImageFetch %v4float {{.*}} Sample %uint_2
  // CHECK: OpImageQuerySamples
  out[0] = read_imagef(samples, (int4)1, 2) + get_image_num_samples(samples);
  // CHECK: OpImageSampleExplicitLod %v4float {{.*}} Lod %float_1_5
  // CHECK: OpImageSampleExplicitLod %v4float {{.*}} Grad
  // CHECK: OpImageQueryLevels
  out[1] = read_imagef(levels, s, at, 1.5f) + read_imagef(levels, s, at, at, at) +
           get_image_num_mip_levels(levels);
  // CHECK: OpImageSampleExplicitLod %v4float
  // CHECK: OpFConvert %v4half
  // CHECK: OpFConvert %v4float
  // CHECK: OpImageWrite
  write_imageh(halves, (int2)0, 2 * read_imageh(levels, s, at));
}

// LEVEL: Vulkan can write only the first level of an image
kernel void write_level(write_only image2d_t image) { write_imagef(image, (int2)0, 1, 0.5f); }
