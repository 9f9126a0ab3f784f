// Cooperative groups: a block, tiles of a warp, and a warp's active threads. A grid can be counted
// but not synchronized, since Vulkan does not promise that its blocks run together.
#ifndef SPRIG_COOPERATIVE_GROUPS_H
#define SPRIG_COOPERATIVE_GROUPS_H
#pragma GCC system_header

#include "cuda_runtime.h"

namespace cooperative_groups {

// Some lanes of the caller's warp or, with none, its whole block.
class thread_group {
public:
  unsigned __lanes;

  __SPRIG_DEVICE explicit thread_group(unsigned __lanes) : __lanes(__lanes) {}
  __SPRIG_DEVICE void sync() const { __lanes ? __syncwarp(__lanes) : __syncthreads(); }
  __SPRIG_DEVICE unsigned num_threads() const { return __lanes ? __popc(__lanes) : __in_block(); }
  __SPRIG_DEVICE unsigned size() const { return num_threads(); }
  __SPRIG_DEVICE unsigned thread_rank() const {
    return __lanes ? __popc(__lanes & ((1u << __lane()) - 1)) : __rank_in_block();
  }

  static __SPRIG_DEVICE unsigned __in_block() { return blockDim.x * blockDim.y * blockDim.z; }
  static __SPRIG_DEVICE unsigned __rank_in_block() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  }
  static __SPRIG_DEVICE unsigned __lane() { return __rank_in_block() % warpSize; }
  static __SPRIG_DEVICE unsigned __tile_lanes(unsigned __size) {
    return ~0u >> (warpSize - __size) << (__lane() & -__size);
  }
};

class thread_block : public thread_group {
public:
  __SPRIG_DEVICE thread_block() : thread_group(0) {}
  static __SPRIG_DEVICE void sync() { __syncthreads(); }
  static __SPRIG_DEVICE unsigned num_threads() { return __in_block(); }
  static __SPRIG_DEVICE unsigned size() { return __in_block(); }
  static __SPRIG_DEVICE unsigned thread_rank() { return __rank_in_block(); }
  static __SPRIG_DEVICE dim3 group_index() { return blockIdx; }
  static __SPRIG_DEVICE dim3 thread_index() { return threadIdx; }
  static __SPRIG_DEVICE dim3 dim_threads() { return blockDim; }
  static __SPRIG_DEVICE dim3 group_dim() { return blockDim; }
};

class grid_group {
public:
  typedef unsigned long long __Count;
  static __SPRIG_DEVICE __Count num_blocks() { return (__Count)gridDim.x * gridDim.y * gridDim.z; }
  static __SPRIG_DEVICE __Count block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + (__Count)gridDim.y * blockIdx.z);
  }
  static __SPRIG_DEVICE __Count num_threads() { return num_blocks() * thread_block::size(); }
  static __SPRIG_DEVICE __Count size() { return num_threads(); }
  static __SPRIG_DEVICE __Count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __device__ void sync() __attribute__((unavailable("Sprig cannot synchronize a grid")));
};

// What tiles and coalesced groups share. __Group says which lane has a rank, and packs a set of
// lanes into a set of ranks.
template <class __Group> class __warp_group : public thread_group {
  __SPRIG_DEVICE const __Group &__self() const { return *static_cast<const __Group *>(this); }

public:
  __SPRIG_DEVICE explicit __warp_group(unsigned __lanes) : thread_group(__lanes) {}
  __SPRIG_DEVICE void sync() const { __syncwarp(__lanes); }
  __SPRIG_DEVICE int any(int __truth) const { return __any_sync(__lanes, __truth); }
  __SPRIG_DEVICE int all(int __truth) const { return __all_sync(__lanes, __truth); }
  __SPRIG_DEVICE unsigned ballot(int __truth) const {
    return __self().__ranks_of(__ballot_sync(__lanes, __truth));
  }
  template <class __T> __SPRIG_DEVICE unsigned match_any(__T __value) const {
    return __self().__ranks_of(__match_any_sync(__lanes, __value));
  }
  template <class __T> __SPRIG_DEVICE unsigned match_all(__T __value, int &__all_equal) const {
    return __self().__ranks_of(__match_all_sync(__lanes, __value, &__all_equal));
  }

  template <class __T> __SPRIG_DEVICE __T shfl(__T __value, unsigned __rank) const {
    unsigned __from = __self().__lane_of(__rank % __self().size());
    int __words[(sizeof __value + 3) / 4] = {};
    __builtin_memcpy(__words, &__value, sizeof __value);
#pragma unroll
    for (int &__word : __words)
      __word = __shfl_sync(__lanes, __word, __from);
    __builtin_memcpy(&__value, __words, sizeof __value);
    return __value;
  }
  template <class __T> __SPRIG_DEVICE __T shfl_up(__T __value, unsigned __delta) const {
    unsigned __rank = __self().thread_rank();
    return shfl(__value, __delta <= __rank ? __rank - __delta : __rank);
  }
  template <class __T> __SPRIG_DEVICE __T shfl_down(__T __value, unsigned __delta) const {
    unsigned __rank = __self().thread_rank();
    return shfl(__value, __delta < __self().size() - __rank ? __rank + __delta : __rank);
  }
};

template <unsigned __Size, class __Parent = void> class thread_block_tile;

template <unsigned __Size>
class thread_block_tile<__Size, void> : public __warp_group<thread_block_tile<__Size>> {
  static_assert(__Size && __Size <= 32 && !(__Size & (__Size - 1)),
                "Sprig's tiles have 1, 2, 4, 8, 16 or 32 threads");
  unsigned __tile, __tiles;

public:
  template <class __Parent>
  __SPRIG_DEVICE thread_block_tile(const __Parent &__parent, int)
      : __warp_group<thread_block_tile>(thread_group::__tile_lanes(__Size)),
        __tile(__parent.thread_rank() / __Size), __tiles((__parent.size() + __Size - 1) / __Size) {}
  static __SPRIG_DEVICE constexpr unsigned num_threads() { return __Size; }
  static __SPRIG_DEVICE constexpr unsigned size() { return __Size; }
  static __SPRIG_DEVICE unsigned thread_rank() { return thread_group::__lane() % __Size; }
  __SPRIG_DEVICE unsigned meta_group_rank() const { return __tile; }
  __SPRIG_DEVICE unsigned meta_group_size() const { return __tiles; }
  template <class __T> __SPRIG_DEVICE __T shfl_xor(__T __value, unsigned __bits) const {
    return this->shfl(__value, thread_rank() ^ __bits);
  }

  static __SPRIG_DEVICE unsigned __lane_of(unsigned __rank) {
    return (thread_group::__lane() & -__Size) + __rank;
  }
  __SPRIG_DEVICE unsigned __ranks_of(unsigned __set) const {
    return (__set & this->__lanes) >> __lane_of(0);
  }
};

template <unsigned __Size, class __Parent>
class thread_block_tile : public thread_block_tile<__Size> {
public:
  __SPRIG_DEVICE thread_block_tile(const __Parent &__parent, int)
      : thread_block_tile<__Size>(__parent, 0) {}
};

class coalesced_group : public __warp_group<coalesced_group> {
public:
  __SPRIG_DEVICE explicit coalesced_group(unsigned __lanes) : __warp_group(__lanes) {}

  __SPRIG_DEVICE unsigned __lane_of(unsigned __rank) const {
    unsigned __rest = __lanes;
    for (; __rank; __rank--)
      __rest &= __rest - 1;
    return __ffs(__rest) - 1;
  }
  __SPRIG_DEVICE unsigned __ranks_of(unsigned __set) const {
    unsigned __ranks = 0;
    for (unsigned __rest = __lanes, __bit = 1; __rest; __rest &= __rest - 1, __bit <<= 1)
      __ranks |= __set & __rest & -__rest ? __bit : 0;
    return __ranks;
  }
};

__SPRIG_DEVICE thread_block this_thread_block() { return {}; }
__SPRIG_DEVICE grid_group this_grid() { return {}; }
__SPRIG_DEVICE thread_block_tile<1> this_thread() { return {thread_block(), 0}; }
__SPRIG_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned __Size>
__SPRIG_DEVICE thread_block_tile<__Size, thread_block>
tiled_partition(const thread_block &__parent) {
  return {__parent, 0};
}
template <unsigned __Size, unsigned __Whole, class __Parent>
__SPRIG_DEVICE thread_block_tile<__Size, thread_block_tile<__Whole, __Parent>>
tiled_partition(const thread_block_tile<__Whole, __Parent> &__parent) {
  static_assert(__Size <= __Whole, "a tile cannot be larger than its parent");
  return {__parent, 0};
}
__SPRIG_DEVICE thread_group tiled_partition(const thread_group &__parent, unsigned __size) {
  if (!__size || __size > warpSize || __size & (__size - 1))
    __builtin_trap();
  if (!__parent.__lanes)
    return thread_group(thread_group::__tile_lanes(__size));
  unsigned __rest = __parent.__lanes, __lanes = 0, __tile = __parent.thread_rank() / __size;
  for (unsigned __rank = 0; __rest; __rest &= __rest - 1, __rank++)
    __lanes |= __rank / __size == __tile ? __rest & -__rest : 0;
  return thread_group(__lanes);
}

template <class __Group> __SPRIG_DEVICE void sync(const __Group &__group) { __group.sync(); }

} // namespace cooperative_groups

#endif
