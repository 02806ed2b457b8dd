// The GPU back end's entry point. It finds each pointer's address on the card, and chooses between
// the tiles of fill.cuh and the kernel of plain.cuh.
#pragma once

#include "gpu/addresses.hpp"
#include "gpu/launch.cuh"
#include "gpu/plain.cuh"
#include "gpu/replay.cuh"

namespace gpurand::detail {

// The job's pointers are those of the card.
template <class Map, class Stream>
void launch_job(const job<Map>& work, const Stream& stream, cudaStream_t cuda_stream) {
  if constexpr (is_per_element<Map> || is_sampler<Map>) {
    launch_plain(work, stream, cuda_stream);
  } else {
    launch_slices(work, stream, cuda_stream);
  }
}

template <class T, class Stream>
void launch_job(const job<log_normal<T>>& work, const Stream& stream, cudaStream_t cuda_stream) {
  using moderate = moderate_log_normal<T>;
  if (!moderate::serves(work.map)) return launch_plain(work, stream, cuda_stream);
  launch_slices(job<moderate>{work.at, {{}, work.map.logarithm()}, nullptr, work.out, work.n},
                stream, cuda_stream);
}

template <class Map>
void run_on_gpu([[maybe_unused]] const job<Map>& work, [[maybe_unused]] target on) {
  if constexpr (is_ever_run<Map>) {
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
