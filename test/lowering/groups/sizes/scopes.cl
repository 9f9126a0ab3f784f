// A wide sub-group spans several of the device's, so its scope would order too little.
// DEFINE: %{sprig} = %sprig --target=vulkan -cl-std=CL2.0 -S %s -o -
// RUN: %{sprig} --sub-group-sizes=8,8 | FileCheck %s -DSCOPE=2
// RUN: %{sprig} --sub-group-sizes=8,32 | FileCheck %s -DSCOPE=3
// CHECK: OpAtomicIAdd %uint %{{[^ ]*}} %uint_2
// CHECK: OpMemoryBarrier %uint_[[SCOPE]]
// CHECK: OpControlBarrier %uint_[[SCOPE]] %uint_[[SCOPE]]
__attribute__((intel_reqd_sub_group_size(32))) kernel void k(global atomic_int *count) {
  atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_sub_group);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_sub_group);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
}
