// HIP's names, and the arithmetic that its vectors have.
// RUN: %check-run %s -- --global=2 --local=2 iota:f32:8 --print local:32
// CHECK: k.0: -7 -8.5 -10 -11.5 3 1.5 0 -1.5
#include <hip/hip_runtime.h>

extern "C" __global__ void k(float4 *data) {
  HIP_DYNAMIC_SHARED(float4, tile)
  tile[hipThreadIdx_x] = data[hipThreadIdx_x];
  __syncthreads();
  float4 mine = tile[hipThreadIdx_x];
  mine /= 2;
  data[hipThreadIdx_x] = mine != tile[0] ? 1 + mine - tile[1 - hipThreadIdx_x] * 2 : -mine;
}
