// The squared length of a long vector: each work-item strides through it, then its group adds up.
#define GROUP 64

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void grid_stride(global float *sums, global const float4 *x, uint n) {
  local float partial[GROUP];
  uint item = get_local_id(0);
  float sum = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    sum += dot(x[i], x[i]);
  partial[item] = sum;
  for (uint width = GROUP / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width)
      partial[item] += partial[item + width];
  }
  if (item == 0)
    sums[get_group_id(0)] = partial[0];
}
