// The GPU's fill where arithmetic is the limit. A thread makes one element at a time, so the index
// and the alignment make no difference to it.
#pragma once

#include <algorithm>

#include "gpu/launch.cuh"

namespace gpurand::detail {

inline constexpr unsigned plain_threads = 256;

// `done` counts the job's elements before this slice.
template <class Map, class Stream, class T>
__global__ void __launch_bounds__(plain_threads)
    plain_kernel(const Map map, const Stream stream, const slice<T> part, std::size_t done) {
  const expanded_stream& keys = stream.expand();
  const unsigned skipped = part.skipped % Map::per_block, stride = gridDim.x * plain_threads;
#pragma unroll 1
  for (unsigned i = blockIdx.x * plain_threads + threadIdx.x; i < part.n; i += stride) {
    const unsigned number = part.number_low + (skipped + i) / Map::per_block;
    part.out[i] = draw(map, keys.block_at(number, part.number_high), (skipped + i) % Map::per_block,
                       done + i);
  }
}

// A thread takes several elements, to spread its start-up, once any card has enough to do.
inline unsigned plain_grid(unsigned n, unsigned per_thread, unsigned min_grid) {
  const unsigned rows = (n - 1) / plain_threads + 1;
  return std::min(rows, std::max(rows / per_thread, min_grid));
}

template <class Map, class Stream>
void launch_plain(const job<Map>& work, const Stream& stream, cudaStream_t cuda_stream) {
  constexpr unsigned per_thread = 16, min_grid = 4096;
  for (std::size_t done = 0; done < work.n;) {
    const auto part = next_slice(work, done);
    const unsigned grid = plain_grid(part.n, per_thread, min_grid);
    launch(&plain_kernel<Map, Stream, typename Map::value_type>, grid, plain_threads, cuda_stream,
           work.map, stream, part, done);
    done += part.n;
  }
}

}  // namespace gpurand::detail
