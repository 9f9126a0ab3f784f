// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- --global=2 zeros:i32:2 --print
// CHECK: k.0: 2 1

kernel void k(global uint *out) {
  local uint shared;
  size_t i = get_global_id(0);
  out[i] = get_fence(i ? (uint *)&shared : (uint *)out);
}
