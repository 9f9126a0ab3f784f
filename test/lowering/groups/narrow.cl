// Sub-group operations on 8- and 16-bit integers need no feature, nor those on long vectors.
// DEFINE: %{check} = %check-run %s --api=vulkan --clang=-cl-std=CL2.0
// DEFINE: %{launch} = -- --global=64 --local=64 zeros:i32:4 --print i32:0 zeros:u32:1
// RUN: %{check} --vulkan=--lacks=shaderSubgroupExtendedTypes %{launch}
// RUN: %{check} --vulkan='--lacks=shaderInt8 --lacks=shaderInt16' %{launch}
// CHECK: k.0: 0 0 0 1
#include "../vulkan/builtins/Inputs/expect.h"

TEST {
  uint i = get_sub_group_local_id(), n = get_sub_group_size();
  EXPECT(sub_group_shuffle((ushort)(60000 + i), n - 1 - i) == 60000 + n - 1 - i);
  EXPECT(sub_group_shuffle_xor((char)-i, 1) == -(int)(i ^ 1));
  short up = sub_group_shuffle_up((short)-i, 1);
  uchar down = sub_group_shuffle_down((uchar)(200 + i), 1);
  EXPECT(!i || up == 1 - (int)i);
  EXPECT(i == n - 1 || down == 201 + i);
  EXPECT(sub_group_broadcast_first((uchar)(250 - i)) == 250);
  EXPECT(sub_group_non_uniform_broadcast((short8)(i, 1, 2, 3, 4, 5, 6, -i), 1).s7 == -1);
  EXPECT(sub_group_non_uniform_all_equal((uchar)(i << 8)));
  EXPECT(!sub_group_non_uniform_all_equal((short)i));
  EXPECT(sub_group_non_uniform_reduce_add((uchar)200) == (uchar)(200 * n));
  EXPECT(sub_group_non_uniform_scan_inclusive_mul((char)-1) == (i & 1 ? 1 : -1));
  EXPECT(sub_group_non_uniform_reduce_min((char)(1 - i)) == 2 - (int)n);
  EXPECT(sub_group_non_uniform_reduce_max((ushort)(1 - i)) == USHRT_MAX);
  EXPECT(sub_group_non_uniform_scan_exclusive_min((char)-5) == (i ? -5 : CHAR_MAX));
  EXPECT(sub_group_non_uniform_scan_exclusive_max((short)-5) == (i ? -5 : SHRT_MIN));
  EXPECT(sub_group_non_uniform_scan_exclusive_min((uchar)5) == (i ? 5 : UCHAR_MAX));
  EXPECT(sub_group_non_uniform_scan_exclusive_and((ushort)6) == (i ? 6 : USHRT_MAX));
  EXPECT(sub_group_non_uniform_reduce_or((uchar)(128 | i)) == (128 | (n - 1)));
  EXPECT(sub_group_non_uniform_reduce_xor((short)(i ? 0 : -2)) == -2);
  DONE;
}
