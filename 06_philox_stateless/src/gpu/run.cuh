// The GPU back end's entry point. It finds each pointer's address on the card, and chooses a
// kernel: that of plain.cuh, small.cuh, counts.cuh or rows.cu, or the tiles of fill.cuh.
#pragma once

#include "gpu/addresses.hpp"
#include "gpu/counts.cuh"
#include "gpu/launch.cuh"
#include "gpu/plain.cuh"
#include "gpu/replay.cuh"
#include "gpu/small.cuh"
#include "rows_job.hpp"

namespace gpurand::detail {

template <class Other, class Map>
job<Other> with_map(const job<Map>& work, const Other& other) {
  return {work.at, other, work.in, work.out, work.n};
}

template <class Map, class Stream>
void launch_large(const job<Map>& work, const Stream& stream, cudaStream_t cuda_stream) {
  if constexpr (is_same<Map, normal<float>>) {
    if (work.map.is_standard()) {
      return launch_slices(with_map(work, standard_normal{}), stream, cuda_stream);
    }
  }
  launch_slices(work, stream, cuda_stream);
}

template <class T, class Stream>
void launch_large(const job<log_normal<T>>& work, const Stream& stream, cudaStream_t cuda_stream) {
  if constexpr (is_same<T, float>) {
    if (work.map.logarithm().is_standard()) {
      return launch_slices(with_map(work, standard_log_normal{}), stream, cuda_stream);
    }
  }
  using moderate = moderate_log_normal<T>;
  if (!moderate::serves(work.map)) return launch_plain(work, stream, cuda_stream);
  launch_slices(with_map(work, moderate{{}, work.map.logarithm()}), stream, cuda_stream);
}

// The job's pointers are those of the card.
template <class Map, class Stream>
void launch_job(const job<Map>& work, const Stream& stream, cudaStream_t cuda_stream) {
  if constexpr (has_shortcut<Map>) {
    launch_counts(work, stream, cuda_stream);
  } else if constexpr (is_per_element<Map> || is_sampler<Map>) {
    launch_plain(work, stream, cuda_stream);
  } else if (work.n <= largest_small_fill) {
    launch_small(work, stream, cuda_stream);
  } else {
    launch_large(work, stream, cuda_stream);
  }
}

template <class Map>
void run_on_gpu([[maybe_unused]] const job<Map>& work, [[maybe_unused]] target on) {
  if constexpr (is_per_element<Map> && !is_sampler<distribution_of<Map>>) {
    // The kernel of rows reads parameters too, and uses all of each Philox block.
    run_on_gpu(rows_job<Map>{work, row_list::evenly(1, work.n, 0)}, on);
  } else if constexpr (is_ever_run<Map>) {
    const cudaStream_t cuda_stream = cuda_stream_of(on);
    const job<Map> on_card = with_card_addresses(work, cuda_stream);
    constexpr uint64_t tweak = seed_for<distribution_of<Map>>(0);
    if (const generator* device_copy = device_copy_of(on)) {
      launch_job(on_card, replayed_stream{device_copy, tweak, work.at.stream}, cuda_stream);
    } else {
      launch_job(on_card, expanded_stream(work.at.seed ^ tweak, work.at.stream), cuda_stream);
    }
  }
}

}  // namespace gpurand::detail
