// The three numbers that curand_init takes. The seed picks a sequence, the subsequence one of its
// long disjoint stretches, and the offset a place in that stretch. Give threads different
// subsequences: different seeds may be correlated, and different offsets run into each other.
// Run it alone: ./course run 04 --step 1
#include "curand_device.hpp"

namespace curand_device {
namespace {

template <class State>
__global__ void draw_words(Position at, std::uint32_t* out, std::size_t n) {
  State state;
  curand_init(at.seed, at.subsequence, at.offset, &state);
  for (std::size_t i = 0; i < n; ++i) out[i] = curand(&state);
}

}  // namespace

template <class State>
void words_at(Position at, std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream) {
  require_sound_position<State>(at);
  CUDA_LAUNCH(draw_words<State><<<1, 1, 0, cuda_stream>>>(at, out, n));
}

template void words_at<Xorwow>(Position, std::uint32_t*, std::size_t, cudaStream_t);
template void words_at<Mrg32k3a>(Position, std::uint32_t*, std::size_t, cudaStream_t);
template void words_at<Philox>(Position, std::uint32_t*, std::size_t, cudaStream_t);

}  // namespace curand_device
