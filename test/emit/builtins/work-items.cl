// Past the last dimension, an id is 0 and a size is 1, whether or not the dimension is a constant.
// RUN: %check-run %s --clang=-cl-std=CL2.0 -- --global=2,3 --local=1,3 zeros:i32:8 --print i32:1
// CHECK: k.0: 2 3 0 1 0 1 5 2
kernel void k(global int *out, uint one) {
  if (get_global_id(0) != 1 || get_global_id(1) != 2)
    return;
  out[0] = get_global_id(one);
  out[1] = get_local_size(one);
  out[2] = get_global_id(one + 6);
  out[3] = get_num_groups(one + 2);
  out[4] = get_group_id(3);
  out[5] = get_global_size(4);
  out[6] = get_global_linear_id();
  out[7] = get_local_linear_id();
}
