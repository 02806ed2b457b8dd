// Mistakes that are made on purpose, so that the lesson can show what they do. Every kernel here
// runs without an error on a card, and gives numbers that look random at first sight.
#include "traps.hpp"

namespace curand_device {
namespace {

__global__ void draw_told_apart(ToldApart how, unsigned threads, unsigned words,
                                std::uint32_t* out) {
  const std::size_t id = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (id >= threads) return;
  Xorwow state;
  if (how == ToldApart::by_seed) {
    curand_init(id, 0, 0, &state);
  } else if (how == ToldApart::by_offset) {
    curand_init(0, 0, id, &state);
  } else {
    curand_init(0, id, 0, &state);  // the sound way
  }
  for (unsigned word = 0; word < words; ++word) out[id * words + word] = curand(&state);
}

__global__ void draw_and_forget(const Xorwow* states, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Xorwow state = states[i];
  out[i] = curand_uniform(&state);  // this moves only the copy, which is then lost
}

}  // namespace

std::vector<std::uint32_t> words_of_threads(ToldApart how, unsigned threads, unsigned words) {
  const DeviceArray<std::uint32_t> out(require_states(threads) * words);
  CUDA_LAUNCH(
      draw_told_apart<<<blocks_for(threads), threads_per_block>>>(how, threads, words, out.data()));
  return out.to_host();
}

std::vector<float> draw_without_write_back(const Xorwow* states, std::size_t n) {
  const DeviceArray<float> out(require_states(n));
  CUDA_LAUNCH(draw_and_forget<<<blocks_for(n), threads_per_block>>>(states, out.data(), n));
  return out.to_host();
}

}  // namespace curand_device
