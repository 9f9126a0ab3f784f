// The sub-group functions that PoCL lacks.
// REQUIRES: intel
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %sprig --spirv-ext=+SPV_KHR_subgroup_rotate %t.bc -o %t.spv
// RUN: %on-intel %sprig-run %t.spv --global=4 --local=4 zeros:i32:28 --print | FileCheck %s --match-full-lines
// CHECK: k.0: 1 2 6 24 3 3 7 7 4 4 4 4 0 1 2 3 2 3 4 1 1 0 0 0 0 0 0 0
__attribute__((intel_reqd_sub_group_size(4))) kernel void k(global int *out) {
  int id = get_sub_group_local_id(), x = id + 1;
  out[id] = sub_group_non_uniform_scan_inclusive_mul(x);
  out[4 + id] = sub_group_clustered_reduce_add(x, 2);
  out[8 + id] = sub_group_non_uniform_broadcast(x, get_local_size(0) - 1);
  int below = sub_group_shuffle_up(x, 1);
  out[12 + id] = id ? below : 0;
  out[16 + id] = sub_group_rotate(x, 1);
  out[20 + id] = sub_group_elect() != 0;
  out[24 + id] = sub_group_non_uniform_all_equal(x) || sub_group_non_uniform_reduce_logical_and(id);
}
