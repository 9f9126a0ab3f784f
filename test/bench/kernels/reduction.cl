// Each work-group's sum, by a tree in local memory.
#define GROUP 128

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void reduction(global float *sums, global const float *x) {
  local float partial[GROUP];
  uint item = get_local_id(0);
  partial[item] = x[get_global_id(0)];
  for (uint width = GROUP / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width)
      partial[item] += partial[item + width];
  }
  if (item == 0)
    sums[get_group_id(0)] = partial[0];
}
