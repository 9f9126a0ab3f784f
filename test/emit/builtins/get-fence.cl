// Drivers have get_fence only for a pointer to bytes. They may add fences to the one that is needed.
// RUN: %check-run %s --clang=-cl-std=CL2.0 -- zeros:i32:2 --print
// CHECK: k.0: 2 1
kernel void k(global int *out) {
  local float4 shared;
  out[0] = get_fence((int *)out) & CLK_GLOBAL_MEM_FENCE;
  out[1] = get_fence((float4 *)&shared) & CLK_LOCAL_MEM_FENCE;
}
