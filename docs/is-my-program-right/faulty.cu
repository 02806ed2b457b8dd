// How far does a random walker get in 100 steps? The mean of its squared distance should be 100.
// The page docs/is-my-program-right.md takes this program through five checks.
#include <curand_kernel.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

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

__global__ void set_up(std::uint64_t seed, curandState* states) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(seed + id, 0, 0, &states[id]);
}

__global__ void walk(curandState* states, float* ends, unsigned n) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned share = n / (gridDim.x * blockDim.x);
  curandState state = states[id];
  for (std::size_t i = id * share; i < (id + 1) * share; ++i) {
    float x = 0;
    for (unsigned step = 0; step < steps; ++step) x += curand_normal(&state);
    ends[i] = x;
  }
}

void simulate(curandState* states, unsigned n, unsigned threads) {
  const DeviceArray<float> on_gpu(n);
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
  const std::uint64_t seed = std::time(nullptr);
  const DeviceArray<curandState> states(blocks * threads);
  CUDA_LAUNCH(set_up<<<blocks, threads>>>(seed + run, states.data()));
  simulate(states.data(), n, threads);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
