// A generator of your own in the benchmark. This one is SplitMix64 (Steele, Lea and Flood, 2014),
// whose value number i is a hash of seed + i * gamma, with David Stafford's "Mix13" as the hash.
#include "cuda_check.hpp"
#include "fill.hpp"

namespace {

__host__ __device__ float splitmix_uniform(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed + (index + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return static_cast<float>((z ^ (z >> 31)) >> 40) * 0x1p-24F;
}

__global__ void fill_kernel(std::uint64_t seed, std::uint64_t first, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = splitmix_uniform(seed, first + i);
}

struct SplitMix {
  std::uint64_t seed, drawn = 0;

  void fill(float* out, std::size_t n) {
    fill_kernel<<<static_cast<unsigned>((n + 255) / 256), 256>>>(seed, drawn, out, n);
    CUDA_CHECK(cudaGetLastError());
    drawn += n;
  }
};

std::vector<float> reference(std::size_t count) {
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = splitmix_uniform(bench::seed, i);
  return values;
}

void add_rows() {
  bench::add_uniform<float>(
      {"splitmix", [](std::size_t) { return bench::filler(SplitMix{bench::seed}); }, reference});
}

const bench::Registration registration(add_rows);

}  // namespace
