// The two groups that most programs use: a block, and a tile of up to 32 of its threads.
#pragma once

#include <device_launch_parameters.h>

#include <practice/warp.hpp>

namespace cooperative_groups {

struct thread_block {
  static void sync(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    __syncthreads(file, line);
  }
  static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
};

template <unsigned Size, class Parent = void>
struct thread_block_tile {
  static_assert(Size <= 32, "the practice GPU lacks tiles of more than a warp");

  static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  static unsigned meta_group_rank() { return thread_block::thread_rank() / Size; }
  static unsigned meta_group_size() { return (thread_block::size() + Size - 1) / Size; }
  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  static void sync() { __syncwarp(mask()); }
  static int any(int vote) { return __any_sync(mask(), vote); }
  static int all(int vote) { return __all_sync(mask(), vote); }
  static unsigned ballot(int vote) { return __ballot_sync(mask(), vote) >> first_lane(); }
  template <class T>
  static T shfl(T value, int from) {
    return __shfl_sync(mask(), value, from, Size);
  }
  template <class T>
  static T shfl_up(T value, unsigned distance) {
    return __shfl_up_sync(mask(), value, distance, Size);
  }
  template <class T>
  static T shfl_down(T value, unsigned distance) {
    return __shfl_down_sync(mask(), value, distance, Size);
  }
  template <class T>
  static T shfl_xor(T value, int flip) {
    return __shfl_xor_sync(mask(), value, flip, Size);
  }

 private:
  static unsigned first_lane() { return practice::lane() / Size * Size; }
  static unsigned mask() { return ~0U >> (32 - Size) << first_lane(); }
};

inline thread_block this_thread_block() { return {}; }

template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_block& /*block*/) {
  return {};
}

inline void sync(const thread_block& /*block*/, const char* file = __builtin_FILE(),
                 int line = __builtin_LINE()) {
  __syncthreads(file, line);
}
template <unsigned Size>
void sync(const thread_block_tile<Size>& tile) {
  tile.sync();
}

}  // namespace cooperative_groups
