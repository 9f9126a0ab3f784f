// On Vulkan seq_cst accesses all read and write, which is what orders a store and a later load.
// 328 is AcquireRelease on buffers and local memory.
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.bc
// DEFINE: %{shape} = %sprig --target=vulkan %t.bc -S -o - --kernel
// DEFINE: %{only} = FileCheck %s --implicit-check-not=OpAtomic --implicit-check-not=Barrier --check-prefix
// RUN: %{shape}=accesses | %{only} ACCESSES
// RUN: %{shape}=fenced | %{only} FENCED
// RUN: %{shape}=compare | %{only} COMPARE
// RUN: %{shape}=count | %{only} COUNT
// DEFINE: %{run} = %check-run %s --clang=-cl-std=CL2.0 --
// DEFINE: %{buffers} = --global=1 buffer:i32:5,7 --print zeros:i32:1 --print
// RUN: %{run} --kernel=accesses %{buffers}
// RUN: %{run} --kernel=fenced %{buffers}
// RUN: %{run} --kernel=compare %{buffers}
// CHECK: {{.*}}.0: 1 7
// CHECK: {{.*}}.1: 7

// ACCESSES: OpAtomicExchange {{.*}} %uint_1 %uint_328 %uint_1
// ACCESSES: OpAtomicOr {{.*}} %uint_1 %uint_328 %uint_0
kernel void accesses(global atomic_int *flags, global int *seen) {
  size_t group = get_group_id(0);
  atomic_store(flags + group, 1);
  seen[group] = atomic_load(flags + 1 - group);
}

// FENCED: OpAtomicExchange {{.*}} %uint_1 %uint_328 %uint_1
// FENCED: OpMemoryBarrier %uint_1 %uint_328
// FENCED: OpAtomicOr {{.*}} %uint_1 %uint_328 %uint_0
kernel void fenced(global atomic_int *flags, global int *seen) {
  size_t group = get_group_id(0);
  atomic_store_explicit(flags + group, 1, memory_order_relaxed);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  seen[group] = atomic_load_explicit(flags + 1 - group, memory_order_relaxed);
}

// A comparison that fails writes back what it found.
// COMPARE: OpAtomicExchange {{.*}} %uint_1 %uint_328 %uint_1
// COMPARE: OpAtomicLoad
// COMPARE: OpLoopMerge
// COMPARE: OpAtomicCompareExchange {{.*}} %uint_1 %uint_328 %uint_0
kernel void compare(global atomic_int *flags, global int *seen) {
  int expected = 0;
  atomic_exchange(flags, 1);
  atomic_compare_exchange_strong(flags + 1, &expected, 3);
  *seen = expected;
}

// COUNT: OpAtomicIAdd
kernel void count(global atomic_int *total) { atomic_fetch_add(total, 1); }
