// Every builtin, at sizes that lavapipe lacks. A group of 300 takes two turns at local memory, and
// leaves a sub-group that is not full.
// DEFINE: %{check} = %check-run %s --api=vulkan --sprig='--sub-group-sizes=8,8 --verify-each'
// DEFINE: %{flags} = -cl-std=CL2.0 -Dcl_khr_subgroup_rotate
// DEFINE: %{buffers} = zeros:i32:4 --print i32:0 zeros:u32:1
// RUN: %{check} --clang='%{flags} -DS=4' -- --global=44 --local=22 %{buffers}
// RUN: %{check} --clang='%{flags} -DS=16' -- --global=300 --local=300 %{buffers}
// CHECK: k.0: 0 0 0 1
#include "../../vulkan/builtins/Inputs/expect.h"

__attribute__((intel_reqd_sub_group_size(S))) TEST {
  int id = get_local_linear_id(), i = id % S, n = min(S, (int)get_local_size(0) - (id - i));
  EXPECT(get_sub_group_local_id() == i && get_sub_group_id() == id / S);
  EXPECT(get_sub_group_size() == n && get_max_sub_group_size() == S);
  EXPECT(get_num_sub_groups() == (get_local_size(0) + S - 1) / S);
  EXPECT(get_enqueued_num_sub_groups() == get_num_sub_groups());
  int first = id - i;

  EXPECT(sub_group_reduce_add(id) == n * first + n * (n - 1) / 2);
  EXPECT(sub_group_scan_inclusive_add(i * 0.5f) == i * (i + 1) / 4.0f);
  EXPECT(sub_group_scan_exclusive_min(-id) == (i ? 1 - id : INT_MAX));
  EXPECT(sub_group_reduce_max((ulong)id << 32 | 5) == ((ulong)(first + n - 1) << 32 | 5));
  EXPECT(SAME(sub_group_reduce_add(F(-0.0f)), -0.0f));
  EXPECT(sub_group_clustered_reduce_add(id, 2) == (id | 1) * 2 - 1);
  EXPECT(sub_group_non_uniform_scan_inclusive_logical_xor(2) == !(i & 1));

  EXPECT(sub_group_any(id == 1) == !first);
  EXPECT(sub_group_non_uniform_all(id != 1) == !!first);
  EXPECT(sub_group_non_uniform_all_equal(first) && !sub_group_non_uniform_all_equal(id * 1.0f));
  EXPECT(sub_group_elect() == !i);

  uint4 odd = sub_group_ballot(i & 1);
  EXPECT(odd.x == (0xaaaaaaaa & (n < 32 ? (1u << n) - 1 : ~0u)) && (S > 32 || !odd.y));
  EXPECT(sub_group_ballot_bit_count(odd) == n / 2 && sub_group_ballot_exclusive_scan(odd) == i / 2);
  EXPECT(sub_group_ballot_find_lsb(odd) == 1 && sub_group_ballot_find_msb(odd) == n - 1);
  EXPECT(sub_group_inverse_ballot(odd) == (i & 1) && sub_group_ballot_bit_extract(odd, n - 1));
  EXPECT(sub_group_ballot_find_lsb(get_sub_group_eq_mask()) == i);
  EXPECT(sub_group_ballot_bit_count(get_sub_group_gt_mask()) == n - 1 - i);
  EXPECT(sub_group_ballot_bit_count(get_sub_group_le_mask()) == i + 1);

  EXPECT(sub_group_broadcast(id, n - 1) == first + n - 1);
  EXPECT(sub_group_broadcast_first(id + 0.5) == first + 0.5);
  EXPECT(sub_group_shuffle((char)id, n - 1 - i) == (char)(first + n - 1 - i));
  EXPECT(all(sub_group_non_uniform_broadcast((int2)(id, -id), 1) == (int2)(1, -1) * (first + 1)));
  EXPECT(sub_group_shuffle_xor(id, 1) == (id ^ 1));
  EXPECT(sub_group_shuffle_up(id, 1) == id - 1 || !i);
  EXPECT(sub_group_shuffle_down(id, 1) == id + 1 || i == n - 1);
  EXPECT(sub_group_rotate(id, 3) == first + (i + 3) % S || n < S);
  DONE;
}
