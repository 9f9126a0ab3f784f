// C = A * B with cooperative matrices, for Vulkan. A is m x k, B is k x n, and all are row-major.
// Launch a work-group of one sub-group for each tile of C: n / TILE across, and m / TILE down.
#include <sprig_matrix.h>

#ifndef TILE
#define TILE 16 // what GPUs have; lavapipe has 8
#endif

typedef SPRIG_MATRIX(half, TILE, TILE, SPRIG_MATRIX_A) Left;
typedef SPRIG_MATRIX(half, TILE, TILE, SPRIG_MATRIX_B) Right;
typedef SPRIG_MATRIX(float, TILE, TILE, SPRIG_MATRIX_ACCUMULATOR) Sum;

kernel void gemm(global float *c, global const half *a, global const half *b, uint n, uint k) {
  uint row = get_group_id(1) * TILE, column = get_group_id(0) * TILE;
  Sum sum = sprig_matrix_fill(Sum, 0);
  for (uint i = 0; i < k; i += TILE) {
    Left left = sprig_matrix_load(Left, a + row * k + i, k, SPRIG_ROW_MAJOR);
    Right right = sprig_matrix_load(Right, b + i * n + column, n, SPRIG_ROW_MAJOR);
    sum = sprig_matrix_mul_add(left, right, sum);
  }
  sprig_matrix_store(sum, c + row * n + column, n, SPRIG_ROW_MAJOR);
}
