// The work-item functions, as the last work-item sees them, in each dimension and one beyond.
// DEFINE: %{run} = %check-run %s --api=vulkan --clang=-cl-std=CL2.0
// DEFINE: %{out} = zeros:i32:35 --print i32:4
// RUN: %{run} -- --global=6,4 --local=3,2 %{out}
// RUN: %{run} --vulkan=--global-offset --check-prefix=OFFSET -- \
// RUN:   --global=6,4 --local=3,2 --offset=10,20 %{out}
// RUN: %{run} --vulkan=--push-global-offset --check-prefix=OFFSET -- \
// RUN:   --global=6,4 --local=3,2 --offset=10,20 %{out}
// RUN: %{run} --vulkan='--global-offset --non-uniform' --check-prefix=RAGGED -- \
// RUN:   --global=7,5 --local=3,2 --offset=10,20 %{out}

//            dims, linear ids; then offset, size, id, groups, group, enqueued size, size, local id
// CHECK:  k.0: 2 23 5  0 6 5 2 1 3 3 2   0 4 3 2 1 2 2 1  0 1 0 1 0 1 1 0  0 1 0 1 0 1 1 0
// OFFSET: k.0: 2 23 5 10 6 15 2 1 3 3 2 20 4 23 2 1 2 2 1 0 1 0 1 0 1 1 0  0 1 0 1 0 1 1 0
// RAGGED: k.0: 2 34 0 10 7 16 3 2 3 1 0 20 5 24 3 2 2 1 0 0 1 0 1 0 1 1 0  0 1 0 1 0 1 1 0
__attribute__((noinline)) void describe(global int *out, uint d) {
  out[0] = get_global_offset(d);
  out[1] = get_global_size(d);
  out[2] = get_global_id(d);
  out[3] = get_num_groups(d);
  out[4] = get_group_id(d);
  out[5] = get_enqueued_local_size(d);
  out[6] = get_local_size(d);
  out[7] = get_local_id(d);
}

kernel void k(global int *out, int dimensions) {
  if (get_global_linear_id() != get_global_size(0) * get_global_size(1) - 1)
    return;
  out[0] = get_work_dim();
  out[1] = get_global_linear_id();
  out[2] = get_local_linear_id();
  for (int d = 0; d < dimensions; d++)
    describe(out + 3 + 8 * d, d);
}
