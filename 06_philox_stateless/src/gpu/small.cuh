// The GPU's fill of a small array. Its caller waits for one launch, and for one thread to run from
// start to end while nothing is in a cache. So this kernel has few instructions and no loop, and a
// thread makes one element, although its Philox block would give several.
#pragma once

#include "gpu/runtime.hpp"
#include "gpu/words.cuh"
#include "job.hpp"

namespace gpurand::detail {

// As measured on an H200. From about four times this size, the wasted blocks cost more.
inline constexpr std::size_t largest_small_fill = 1 << 14;

inline constexpr unsigned small_threads = 256;

template <class Map, class Stream, class T>
__global__ void __launch_bounds__(small_threads)
    small_kernel(const Map map, const Stream stream, uint64_t first_index, const T* in, T* out,
                 unsigned n) {
  const unsigned i = blockIdx.x * small_threads + threadIdx.x;
  const uint64_t index = first_index + i, number = index / Map::per_block;
  const block words = stream.expand().block_at(low(number), high(number));
  if (i < n) out[i] = element(map, map(words, index % Map::per_block), in, i);
}

template <class Map, class Stream>
void launch_small(const job<Map>& work, const Stream& stream, cudaStream_t cuda_stream) {
  const unsigned n = low(work.n), grid = (n - 1) / small_threads + 1;
  launch(&small_kernel<Map, Stream, typename Map::value_type>, grid, small_threads, cuda_stream,
         work.map, stream, work.at.index, work.in, work.out, n);
}

}  // namespace gpurand::detail
