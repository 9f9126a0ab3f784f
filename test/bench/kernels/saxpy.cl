__attribute__((reqd_work_group_size(128, 1, 1)))
kernel void saxpy(global float *result, global const float *x, global const float *y, float a,
                  uint n) {
  uint i = get_global_id(0);
  if (i < n)
    result[i] = a * x[i] + y[i];
}
