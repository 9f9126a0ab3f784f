// A sub-group's barriers and collectives go on without those that have trapped. The results do not
// depend on the size of a sub-group.
// DEFINE: %{run} = -- --global=8 --local=8 zeros:i32:8 --print
// RUN: %check-run %s --clang=-cl-std=CL2.0 --sprig=--verify-each %{run}
// RUN: %check-run %s --clang='-cl-std=CL2.0 -DWAIT' %{run}
// CHECK: k.0: 0 1 1 0 1 1 1 0
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void k(global int *out) {
  int id = get_local_id(0), sub_id = get_sub_group_local_id();
  bool stays = id != 0 && id != 3 && id != 7;
  int count = sub_group_reduce_add((int)stays), rank = sub_group_scan_exclusive_add((int)stays);
  int first = sub_group_reduce_min(stays ? sub_id : 99);
  if (!stays)
    __builtin_trap();
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  bool is_right = sub_group_reduce_add(1) == count;
#ifdef WAIT
  barrier(CLK_GLOBAL_MEM_FENCE);
#endif
  is_right &= sub_group_scan_exclusive_add(1) == rank;
  is_right &= sub_group_reduce_min(sub_id) == first;
  is_right &= sub_group_broadcast(sub_id + 5, first) == first + 5;
  is_right &= sub_group_all(stays) != 0;
  out[id] = is_right ? 1 : 2;
}
