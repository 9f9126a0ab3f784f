// The extensions for ballots, shuffles, rotation and narrow types. PoCL has too few of them.
// RUN: %check-run %s --api=vulkan --clang='-cl-std=CL2.0 -Dcl_khr_subgroup_rotate' \
// RUN:   --vulkan=--lacks=shaderSubgroupExtendedTypes -- \
// RUN:   --global=64 --local=64 zeros:i32:4 --print i32:0 zeros:u32:1
// CHECK: k.0: 0 0 0 1
#include "../vulkan/builtins/Inputs/expect.h"

TEST {
  uint i = get_sub_group_local_id(), n = get_sub_group_size();
  EXPECT(sub_group_elect() == !i);
  EXPECT(sub_group_ballot(i == 1 || i == 2).x == 6);
  EXPECT(sub_group_shuffle_xor(i, 1) == (i ^ 1));
  EXPECT(sub_group_rotate(i, 3) == (i + 3) % n);
  EXPECT(sub_group_clustered_rotate(i, 1, 2) == (i ^ 1));
  EXPECT(sub_group_reduce_add((uchar)200) == (uchar)(200 * n));
  EXPECT(sub_group_scan_exclusive_max((char)(i - 100)) == (i ? (char)(i - 101) : CHAR_MIN));
  EXPECT(sub_group_broadcast((short8)(i, 1, 2, 3, 4, 5, 6, -i), n - 1).s7 == (short)(1 - n));
  if (i & 1)
    EXPECT(sub_group_non_uniform_reduce_add(1) == n / 2);
  DONE;
}
