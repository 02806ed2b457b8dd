// The tuned fill of Poisson and binomial counts. All elements have the same law, so each thread
// block first tabulates it in shared memory. A shortcut, as shortcut.cuh describes it, then makes
// each try from that table. The values are those of plain.cuh.
#pragma once

#include "gpu/plain.cuh"
#include "gpu/rejection_shortcut.cuh"
#include "gpu/retries.cuh"
#include "gpu/search_shortcut.cuh"

namespace gpurand::detail {

// Whether the distribution is one of those two.
template <class Map>
inline constexpr bool has_shortcut = false;
template <class T>
inline constexpr bool has_shortcut<poisson<T>> = true;
template <class T>
inline constexpr bool has_shortcut<binomial<T>> = true;

template <class Map, class Shortcut, class Stream, class T>
__global__ void __launch_bounds__(plain_threads)
    counts_kernel(const Map map, const Shortcut shortcut, const Stream stream,
                  const slice<T> part) {
  __shared__ typename Shortcut::entry_type table[Shortcut::capacity];
  tabulate(shortcut, table);
  const expanded_stream& keys = stream.expand();
  const unsigned first = blockIdx.x * plain_threads + threadIdx.x;
  const unsigned stride = gridDim.x * plain_threads;

  if constexpr (!Shortcut::rejects_often) {
#pragma unroll 1
    for (unsigned i = first; i < part.n; i += stride) {
      quick_engine random(keys.block_at(part.number_low + i, part.number_high));
      uint32_t count = no_count;
      while (count == no_count) count = shortcut.try_once(random, table);
      part.out[i] = map.value_of(count);
    }
  } else {
    __shared__ retries::storage rooms[plain_threads / lanes];
    retries waiting(rooms[threadIdx.x / lanes]);
    const auto try_once = [&](bool has_element, unfinished element) {
      quick_engine random(element.state);
      uint32_t count = 0;
      if (has_element) {
        count = shortcut.try_once(random, table);
        // Even no_count is stored, and overwritten later. That keeps the warp's first stores whole.
        part.out[element.index] = map.value_of(count);
      }
      waiting.add_if(count == no_count, {random.state_block(), element.index});
    };
    const auto try_again = [&](unsigned how_many) {
      unfinished element{};
      const bool has_element = waiting.take(how_many, element);
      try_once(has_element, element);
    };
#pragma unroll 1
    for (unsigned i = first; i - threadIdx.x % lanes < part.n; i += stride) {
      try_once(i < part.n, {keys.block_at(part.number_low + i, part.number_high), i});
      while (waiting.size() >= lanes) try_again(lanes);
    }
    while (waiting.size() > 0) try_again(waiting.size());
  }
}

template <class Map, class Shortcut, class Stream>
void launch_shortcut(const job<Map>& work, const Shortcut& shortcut, const Stream& stream,
                     cudaStream_t cuda_stream) {
  // Each thread block makes a table of its own, so there are fewer of them than in a plain fill.
  constexpr unsigned per_thread = 64, min_grid = 512;
  for (std::size_t done = 0; done < work.n;) {
    const auto part = next_slice(work, done);
    launch(&counts_kernel<Map, Shortcut, Stream, typename Map::value_type>,
           plain_grid(part.n, per_thread, min_grid), plain_threads, cuda_stream, work.map, shortcut,
           stream, part);
    done += part.n;
  }
}

template <class Map, class Stream>
void launch_counts(const job<Map>& work, const Stream& stream, cudaStream_t cuda_stream) {
  work.map.with_method([&](const auto&... arguments) {
    const auto shortcut = shortcut_for(arguments...);
    if (shortcut.repays(work.n)) {
      launch_shortcut(work, shortcut, stream, cuda_stream);
    } else {
      launch_plain(work, stream, cuda_stream);
    }
  });
}

}  // namespace gpurand::detail
