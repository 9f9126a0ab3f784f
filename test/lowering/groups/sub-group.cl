// A group of 21 leaves a sub-group that is not full, whatever size the device has.
// Debian 12's lavapipe leaves it out of NumSubgroups.
// RUN: %check-run %s --clang=-cl-std=CL2.0 --skip-driver=lavapipe -- \
// RUN:   --global=42 --local=21 zeros:i32:4 --print i32:0 zeros:u32:2
// CHECK: k.0: 0 0 0 1
#include "../vulkan/builtins/Inputs/expect.h"

TEST {
  int i = get_sub_group_local_id(), n = get_sub_group_size();
  EXPECT(i < n && n <= get_max_sub_group_size() && get_sub_group_id() < get_num_sub_groups());
  EXPECT(get_enqueued_num_sub_groups() == get_num_sub_groups());
  if (!i)
    atomic_add(&memory[get_group_id(0)], n);
  barrier(CLK_GLOBAL_MEM_FENCE);
  EXPECT(memory[get_group_id(0)] == 21);
  EXPECT(sub_group_reduce_add(i + 1) == n * (n + 1) / 2);
  EXPECT(sub_group_scan_inclusive_add(i * 0.5f) == i * (i + 1) / 4.0f);
  EXPECT(sub_group_scan_exclusive_min(-i) == (i ? 1 - i : INT_MAX));
  EXPECT(sub_group_reduce_max((ulong)i << 32) == (ulong)(n - 1) << 32);
  EXPECT(sub_group_all(i + 1) != 0);
  EXPECT(sub_group_any(i == n) == 0);
  EXPECT(sub_group_broadcast(i + 7, 0) == 7);
  EXPECT(sub_group_broadcast(i + 7, n - 1) == n + 6);
  DONE;
}
