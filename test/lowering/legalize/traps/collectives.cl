// A work-group's collectives combine the values of those that are left, and its copies are whole.
// RUN: %check-run %s --clang=-cl-std=CL2.0 --sprig=--verify-each -- --global=8 --local=8 \
// RUN:   zeros:i32:8 --print zeros:i32:8 --print zeros:i32:8 --print iota:i32:8
// CHECK: k.0: 0 2602 2602 0 2602 2602 2602 0
// CHECK: k.1: 0 0 2 0 5 10 16 0
// CHECK: k.2: 0 67 66 0 64 63 62 0
kernel void k(global int *sums, global int *scans, global int *copies, global const int *in) {
  local int tile[8];
  int id = get_local_id(0);
  if (id == 0 || id == 3)
    __builtin_trap();
  event_t event = async_work_group_copy(tile, in, 8, 0);
  wait_group_events(1, &event);
  if (id == 7)
    __builtin_trap();
  sums[id] = 100 * work_group_reduce_add(id + 1) + 300 + work_group_reduce_min(id + 1);
  scans[id] = work_group_scan_exclusive_add(id + 1);
  copies[id] = 1 + tile[7 - id] + 10 * work_group_broadcast(id, 6);
}
