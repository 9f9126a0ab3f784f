// y = A x for a matrix in compressed sparse rows, one row for each work-item.
__attribute__((reqd_work_group_size(128, 1, 1)))
kernel void spmv(global float *y, global const uint *starts, global const uint *columns,
                 global const float *values, global const float *x, uint rows) {
  uint row = get_global_id(0);
  if (row >= rows)
    return;
  float sum = 0;
  for (uint i = starts[row], end = starts[row + 1]; i < end; i++)
    sum += values[i] * x[columns[i]];
  y[row] = sum;
}
