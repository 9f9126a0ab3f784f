// A scan in a group that takes turns with the slots, of which every third work-item has trapped.
// RUN: %check-run %s --clang=-cl-std=CL2.0 -- --global=320 --local=320 zeros:i32:2 --print
// CHECK: k.0: 213 0
kernel void k(global int *out) {
  int id = get_local_id(0);
  if (id % 3 == 0)
    __builtin_trap();
  atomic_inc(out + (work_group_scan_inclusive_add(1) != id - id / 3));
}
