// Sub-groups go their own ways, and so do the work-items in one.
// DEFINE: %{check} = %check-run %s --api=vulkan --sprig='--sub-group-sizes=8,8 --verify-each'
// DEFINE: %{buffers} = zeros:i32:4 --print i32:0 zeros:u32:1
// RUN: %{check} --clang='-cl-std=CL2.0 -DS=4 -DCLUSTERS' -- --global=16 --local=16 %{buffers}
// RUN: %{check} --clang='-cl-std=CL2.0 -DS=32' -- --global=320 --local=320 %{buffers}
// RUN: %{check} --clang='-cl-std=CL2.0 -DS=64 -DTRAP' -- --global=192 --local=192 %{buffers}
// CHECK: k.0: 0 0 0 1
#include "../../vulkan/builtins/Inputs/expect.h"

__attribute__((noinline)) int count(void) { return sub_group_non_uniform_reduce_add(1); }

__attribute__((intel_reqd_sub_group_size(S))) TEST {
  local int sums[16], mirror[320];
  int id = get_local_id(0), i = id % S, group = id / S, groups = get_num_sub_groups();

  // A reduction in two steps, of which one sub-group takes the second.
  int sum = sub_group_reduce_add(id);
  if (!i)
    sums[group] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < S)
    EXPECT(sub_group_reduce_add(i < groups ? sums[i] : 0) == groups * S * (groups * S - 1) / 2);
  EXPECT(work_group_reduce_add(1) == groups * S);

#ifndef CLUSTERS // which these barriers would rule out
  int total = 0;
  for (int turn = 0; turn < group; turn++) {
    mirror[id] = id + turn;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    total += mirror[id ^ (S - 1)];
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  }
  EXPECT(total == group * (id ^ (S - 1)) + group * (group - 1) / 2);
#endif

  // Lanes meet again after a branch, in each iteration, and after a loop.
  for (int turn = 0; turn <= i % 4; turn++) {
    EXPECT(count() == S / 4 * (4 - turn));
    if (i % 4 == 3)
      EXPECT(sub_group_broadcast_first(id) == id - i + 3);
  }
  EXPECT(count() == S);

  if (group == 1)
    return;
#ifdef TRAP
  if (i % 2)
    __builtin_trap();
  EXPECT(sub_group_reduce_add(1) == S / 2);
#endif
  EXPECT(sub_group_scan_inclusive_max(id) == id);
  DONE;
}
