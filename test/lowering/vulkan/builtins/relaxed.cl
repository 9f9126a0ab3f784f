// Relaxed maths uses the device's instruction only where Vulkan promises OpenCL's relaxed limit.
// RUN: %sprig --target=vulkan -cl-fast-relaxed-math %s -o %t.spv
// RUN: %spirv-dis %t.spv | not grep -E ' (Exp|Exp2|Log2) '
// RUN: %check-run %s --api=vulkan --clang=-cl-fast-relaxed-math -- \
// RUN:   buffer:u32:3174416384,3179431424,1148846080 zeros:i32:3 --print
// CHECK: k.1: 1 1 1

// lavapipe's own Exp and Exp2 are more than 3 ULP off for these arguments.
static int is_near(float value, int bits) { return abs(as_int(value) - bits) <= 2; }

kernel void k(global float *in, global int *out) {
  out[0] = is_near(exp(in[0]), 0x3f74e393);
  out[1] = is_near(exp2(in[1]), 0x3f74f538);
  out[2] = is_near(log10(in[2]), as_int(3.0f));
}
