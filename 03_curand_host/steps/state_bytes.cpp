// Measures a generator's device memory from outside. The driver hands out memory in pieces of
// 2 MiB, which is more than most generators need, so the cost of many is averaged.
#include "curand_host.hpp"

namespace curand_host {
namespace {

constexpr std::size_t max_generators = 64;
constexpr std::size_t enough_bytes = std::size_t{32} << 20;  // 16 pieces

std::size_t free_bytes() {
  std::size_t free = 0, total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return free;
}

}  // namespace

std::size_t measure_state_bytes(const Kind& kind) {
  const Generator first(kind, 1);  // also loads cuRAND's kernels, which are not state
  const std::size_t before = free_bytes();
  std::vector<Generator> generators;
  std::size_t taken = 0;
  do {
    generators.emplace_back(kind, 1);
    const std::size_t now = free_bytes();
    taken = now < before ? before - now : 0;
  } while (generators.size() < max_generators && taken < enough_bytes);
  return taken / generators.size();
}

}  // namespace curand_host
