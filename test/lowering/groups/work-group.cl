// Groups of one, of an odd size in three dimensions, and of more than the slots in local memory.
// RUN: %check-run %s --clang=-cl-std=CL2.0 --skip-driver=pocl -- \
// RUN:   --kernel=k --global=2 --local=1 zeros:i32:4 --print i32:0 zeros:u32:1 \
// RUN:   --kernel=k --global=10,3,2 --local=5,3,2 zeros:i32:4 --print i32:0 zeros:u32:1 \
// RUN:   --kernel=k --global=600 --local=600 zeros:i32:4 --print i32:0 zeros:u32:1
// CHECK-COUNT-3: k.0: 0 0 0 1
#include "../vulkan/builtins/Inputs/expect.h"

TEST {
  int i = get_local_linear_id(), n = get_local_size(0) * get_local_size(1) * get_local_size(2);
  EXPECT(work_group_reduce_add(i + 1) == n * (n + 1) / 2);
  EXPECT(work_group_scan_inclusive_add(i + 1) == (i + 1) * (i + 2) / 2);
  EXPECT(work_group_scan_exclusive_add((long)i << 32) == (long)(i * (i - 1) / 2) << 32);
  EXPECT(work_group_scan_exclusive_min(-i) == (i ? 1 - i : INT_MAX));
  EXPECT(work_group_reduce_max((uint)-i) == (n > 1 ? UINT_MAX : 0));
  EXPECT(work_group_scan_exclusive_max((float)i) == (i ? i - 1 : -INFINITY));
  EXPECT(work_group_all(i + 1) != 0);
  EXPECT(work_group_all(i != n - 1) == 0);
  EXPECT(work_group_any(4 * (i == n - 1)) != 0);
  EXPECT(work_group_broadcast(i * 0.5f, get_local_size(0) - 1, get_local_size(1) - 1,
                              get_local_size(2) - 1) == (n - 1) * 0.5f);
  DONE;
}
