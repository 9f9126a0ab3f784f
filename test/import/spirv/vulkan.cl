// From SPIR-V, a kernel computes on Vulkan what it does from source. A dot product keeps its NaN,
// wide bit fields are expanded, and the host can set an exported variable.
// REQUIRES: vulkan
// RUN: %sprig -cl-std=CL2.0 --spirv-ext=+SPV_KHR_bit_instructions %s -o %t.spv
// RUN: %sprig --target=vulkan %t.spv -o %t.vulkan.spv
// RUN: %sprig-run %t.vulkan.spv --variable=bias:i32:100 zeros:i32:3 --print f32:inf i64:21474836480 \
// RUN:   | FileCheck %s
// CHECK: k.0: 1 5 100

global int bias;

kernel void k(global int *out, float infinity, ulong bits) {
  out[0] = isnan(dot((float2)(infinity, 1), (float2)(0, 1)));
  out[1] = bitfield_extract_unsigned(bits, 32, 8);
  out[2] = bias;
}
