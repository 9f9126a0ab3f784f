// Reverses each work-group's part of `data`. It has a mistake, which --warn-barriers finds.
kernel void reverse(global float *data, local float *tile, int n) {
  if (get_global_id(0) >= n)
    return;
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
