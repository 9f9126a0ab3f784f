// More groups than lavapipe takes in one dispatch.
// RUN: %check-run %s --vulkan=--non-uniform -- --global=140000,2 --local=2,1 zeros:u32:3 --print
// CHECK: k.0: 280000 139999 69999

kernel void k(global uint *out) {
  atomic_inc(&out[0]);
  atomic_max(&out[1], get_global_id(0));
  atomic_max(&out[2], get_group_id(0));
}
