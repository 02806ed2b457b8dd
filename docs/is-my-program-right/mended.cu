// How far does a random walker get in 100 steps? The mean of its squared distance should be 100.
// The page docs/is-my-program-right.md takes this program through five checks.
#include <curand_kernel.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "cuda_check.hpp"

// The environment variable with this name, or `otherwise` if there is none.
template <class Number>
Number setting(const std::string& name, Number otherwise) {
  const char* text = std::getenv(name.c_str());
  if (text == nullptr) return otherwise;
  Number value = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), value);
  if (error == std::errc() && *end == '\0') return value;
  throw std::invalid_argument(name + " must be a whole number, and not negative or too large");
}

constexpr unsigned steps = 100, blocks = 4;

__global__ void set_up(std::uint64_t seed, std::uint64_t run, curandState* states, unsigned n) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  for (std::size_t i = id; i < n; i += gridDim.x * blockDim.x) {
    curand_init(seed, (run << 32) + i, 0, &states[i]);
  }
}

__global__ void walk(curandState* states, float* ends, unsigned n) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  for (std::size_t i = id; i < n; i += gridDim.x * blockDim.x) {
    curandState state = states[i];
    float x = 0;
    for (unsigned step = 0; step < steps; ++step) x += curand_normal(&state);
    ends[i] = x;
    states[i] = state;
  }
}

void simulate(curandState* states, unsigned n, unsigned threads) {
  const DeviceArray<float> on_gpu(n);
  CUDA_CHECK(cudaMemset(on_gpu.data(), 0xff, on_gpu.bytes()));  // makes every float a NaN
  CUDA_LAUNCH(walk<<<blocks, threads>>>(states, on_gpu.data(), n));
  const std::vector<float> ends = on_gpu.to_host();
  double mean_square = 0;
  for (const double x : ends) mean_square += x * x / n;
  for (unsigned i = 0; i < n && i < 3; ++i) std::printf("%+8.3f ", ends[i]);
  std::printf("... mean square %.2f\n", mean_square);
}

int main() try {
  const unsigned run = setting("RUN", 0u), n = setting("N", 1024u);
  const unsigned threads = setting("THREADS", 64u);
  const std::uint64_t seed = setting("SEED", std::uint64_t{1234});
  const DeviceArray<curandState> states(n);
  CUDA_LAUNCH(set_up<<<blocks, threads>>>(seed, run, states.data(), n));
  for (unsigned call = 0; call < setting("CALLS", 1u); ++call) {
    std::printf("seed %s, run %u: ", std::to_string(seed).c_str(), run);
    simulate(states.data(), n, threads);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
