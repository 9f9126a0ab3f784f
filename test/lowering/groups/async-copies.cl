// PoCL 7.1 crashes on this module, and Intel's runtime runs it.
// RUN: %check-run %s --skip-driver=pocl -- \
// RUN:   --global=3 --local=3 zeros:i32:14 --print iota:i32:32 zeros:u8:8 --print iota:u8:8
// CHECK: k.0: 18 0 15 0 12 0 9 0 6 0 3 0 0 0
// CHECK: k.2: 4 5 6 {{[0-9]+}} 0 0 0 0

event_t gather(local int *to, global int *from, event_t event) {
  return async_work_group_strided_copy(to, from, 7, 3, event);
}

kernel void k(global int *out, global int *in, global uchar3 *few, global uchar3 *bytes) {
  local int gathered[7], reversed[7];
  local uchar3 padded[2];
  event_t events[2] = {gather(gathered, in, 0), async_work_group_copy(padded, bytes, 2, 0)};
  wait_group_events(2, events);
  for (int i = get_local_id(0); i < 7; i += 3)
    reversed[i] = gathered[6 - i];
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t both = async_work_group_strided_copy(out, reversed, 7, 2, 0);
  both = async_work_group_copy(few, padded + 1, 1, both);
  wait_group_events(1, &both);
}
