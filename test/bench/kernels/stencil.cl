// One step of a five-point stencil over the inside of a grid.
__attribute__((reqd_work_group_size(16, 8, 1)))
kernel void stencil(global float *next, global const float *grid, uint width, uint height) {
  uint x = get_global_id(0), y = get_global_id(1);
  if (x == 0 || y == 0 || x >= width - 1 || y >= height - 1)
    return;
  uint i = y * width + x;
  float around = grid[i - 1] + grid[i + 1] + grid[i - width] + grid[i + width];
  next[i] = 0.5f * grid[i] + 0.125f * around;
}
