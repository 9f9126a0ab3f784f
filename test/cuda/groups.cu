// Cooperative groups and warps. Thread 43 of 64 is number 3 in the tile of threads 40 to 47.
// RUN: %check-run %s -- --global=64 --local=64 zeros:i32:15 --print
// CHECK: k.0: 3 5 8 348 123 45 41 42 43 170 15 64 20 -20 1520
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__device__ int mirrored(cg::thread_group group, int *shared, int value) {
  shared[group.thread_rank()] = value;
  group.sync();
  return shared[group.size() - 1 - group.thread_rank()];
}

extern "C" __global__ void k(int *out) {
  __shared__ int shared[64];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  int t = block.thread_rank();
  unsigned results[] = {tile.thread_rank(),
                        tile.meta_group_rank(),
                        tile.meta_group_size(),
                        cg::reduce(tile, t, cg::plus<int>()),
                        cg::exclusive_scan(tile, t),
                        tile.shfl_down(t, 2),
                        tile.shfl(make_int2(0, t), 1).y,
                        tile.shfl_xor(t, 1),
                        tile.shfl_up(t, 4),
                        tile.ballot(t & 1),
                        tile.match_any(t / 4),
                        cg::this_grid().size(),
                        mirrored(block, shared, t),
                        __reduce_min_sync(~0u, 43 - t),
                        __reduce_add_sync(~0u, t)};
  if (t == 43)
    for (unsigned result : results)
      *out++ = result;
}
