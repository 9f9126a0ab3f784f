// A prefix sum over each work-group: local memory, and barriers inside a loop.
// RUN: %check-case %s --groups=2 --group-size=16

kernel void k(global uint *out, global const uint *in) {
  local uint sums[16];
  size_t item = get_local_id(0);
  sums[item] = in[get_global_id(0)];
  for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint before = item >= distance ? sums[item - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[item] += before;
  }
  out[get_global_id(0)] = sums[item];
}
