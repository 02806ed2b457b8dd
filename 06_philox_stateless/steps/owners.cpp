// Host threads that shared a generator would race for its streams, and the result would depend on
// who came first. Give each an owner number instead: one seed, no lock, and the same every time.
#include <future>

#include "cuda_check.hpp"
#include "gpurand/fill.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

void fill_as_owner(std::uint64_t seed, std::uint64_t owner, float* out, std::size_t n,
                   bool on_gpu) {
  auto generator = gpurand::generator::for_owner(seed, owner);
  // cudaStreamPerThread names a different CUDA stream in each host thread.
  const gpurand::target on = on_gpu ? gpurand::gpu(cudaStreamPerThread) : gpurand::cpu();
  gpurand::fill(generator.next(), gpurand::uniform<float>(), out, n, on);
  if (on_gpu) CUDA_CHECK(cudaStreamSynchronize(cudaStreamPerThread));
}

}  // namespace

void fill_from_threads(std::uint64_t seed, const std::vector<float*>& arrays, std::size_t n,
                       bool on_gpu) {
  std::vector<std::future<void>> threads;
  threads.reserve(arrays.size());
  for (float* out : arrays) {
    threads.push_back(
        std::async(std::launch::async, fill_as_owner, seed, threads.size(), out, n, on_gpu));
  }
  for (auto& thread : threads) thread.get();
}

}  // namespace philox_stateless
