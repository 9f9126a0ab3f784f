// Checks the SPIR-V itself, which has been validated too.
// RUN: %sprig %s --target=vulkan -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s
// CHECK:     OpControlBarrier
// CHECK-NOT: OpControlBarrier
kernel void swap_pairs(global int *x) {
  int other = x[get_global_id(0) ^ 1];
  barrier(CLK_GLOBAL_MEM_FENCE);
  x[get_global_id(0)] = other;
}
