// The generic address space and its queries, program-scope variables, and C11's atomics.
// RUN: %check-run %s --api=opencl --clang=-cl-std=CL2.0 -- zeros:i32:10 --print i32:5
// CHECK: k.0: 1 2 4 0 1 9 0 1 17 0
global atomic_int counter = ATOMIC_VAR_INIT(9);
global atomic_flag flag = ATOMIC_FLAG_INIT;

kernel void k(global int *out, int order) {
  local int shared;
  int own;
  int *anywhere[] = {out, &shared, &own};
  *to_global(anywhere[0]) = 1;
  *to_local(anywhere[1]) = 2;
  *to_private(anywhere[2]) = 4;
  out[1] = shared;
  out[2] = own;
  int expected = 8;
  out[3] = atomic_compare_exchange_strong(&counter, &expected, 1);
  out[4] = atomic_compare_exchange_strong_explicit(&counter, &expected, 17, (memory_order)order, memory_order_relaxed);
  out[5] = expected;
  out[6] = atomic_flag_test_and_set(&flag);
  out[7] = atomic_flag_test_and_set(&flag);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
  out[8] = atomic_load(&counter);
  atomic_flag_clear(&flag);
  out[9] = atomic_flag_test_and_set(&flag);
}
