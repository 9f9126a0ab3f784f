// Program-scope variables keep their values between launches.
// RUN: %check-run %s --clang=-cl-std=CL2.0 --skip-driver=lavapipe -- \
// RUN:   --kernel=count --global=64 --local=16 zeros:u64:2 --print zeros:f32:1 --print \
// RUN:   --kernel=read zeros:i32:2 --print
// Debian 12's lavapipe has no 64-bit atomics.
// CHECK: count.0: 274877906944 64424509440
// CHECK: count.1: 32
// CHECK: read.0: 69 30
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

constant int table[] = {10, 20, 30};
global int calls = 5;
constant int *global chosen = &table[0];

kernel void count(global ulong *wide, global atomic_float *sum) {
  atom_add(&wide[0], 1UL << 32);
  atom_max(&wide[1], (ulong)get_local_id(0) << 32);
  atomic_fetch_add_explicit(sum, 0.5f, memory_order_relaxed, memory_scope_device);
  if (atomic_inc(&calls) == 5)
    chosen += 2;
}

kernel void read(global int *out) {
  out[0] = calls;
  out[1] = *chosen;
}
