// OpenCL 1.2's barriers and fences are sequentially consistent (16) in the work-group (2). Only an
// atomic that asks for it has the scope of all devices (0).
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %sprig %t.bc -S -o - | FileCheck %s
kernel void k(global atomic_int *count, global int *plain) {
  barrier(0);                            // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_16
  mem_fence(CLK_LOCAL_MEM_FENCE);        // CHECK: OpMemoryBarrier %uint_2 %uint_272
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);  // CHECK: OpMemoryBarrier %uint_2 %uint_528
  write_mem_fence(CLK_GLOBAL_MEM_FENCE); // CHECK: OpMemoryBarrier %uint_2 %uint_528
  // CHECK: OpAtomicISub {{.*}} %uint_1 %uint_0 %uint_7
  __atomic_fetch_sub(plain, 7, __ATOMIC_RELAXED);
  // CHECK: OpAtomicIAdd {{.*}} %uint_0 %uint_0 %uint_7
  atomic_fetch_add_explicit(count, 7, memory_order_relaxed, memory_scope_all_svm_devices);
}
