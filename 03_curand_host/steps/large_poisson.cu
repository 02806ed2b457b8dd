// From a mean of 2,000 on, cuRAND rounds a normal value and calls it a Poisson count, which loses
// the law's skew. So for such means we take raw words from cuRAND, and look each up in a table of
// the true law. A word has 32 bits, so every probability is right to within 2^-32.
//
// For smaller means cuRAND has a table of its own, but one word in 2^32 makes it read past the end.
// The count is then whatever lies there, so we look for such wild counts afterwards.
#include <algorithm>
#include <cmath>

#include "curand_host.hpp"

namespace curand_host {
namespace {

constexpr double reach = 8;  // in standard deviations; a 32-bit word gets no further than 6.5
constexpr unsigned threads_per_block = 256;
constexpr std::size_t max_blocks = 4096;

// The first entry of the table that lies above the word's uniform value, by halving.
__host__ __device__ std::uint32_t look_up(const double* at_most, std::size_t size,
                                          std::uint32_t word) {
  const double uniform = (word + 0.5) * 0x1p-32;
  std::size_t low = 0, high = size - 1;
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (uniform < at_most[middle]) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return static_cast<std::uint32_t>(low);
}

__global__ void look_up_all(const double* at_most, std::size_t size, std::uint32_t least,
                            std::uint32_t* values, std::size_t n) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    values[i] = least + look_up(at_most, size, values[i]);
  }
}

// The counts that a mean can give, short of a chance far below 2^-32.
struct Plausible {
  std::uint32_t least, likeliest, greatest;

  __host__ __device__ void tame(std::uint32_t& count) const {
    if (count < least || count > greatest) count = likeliest;
  }
};

__global__ void tame_all(Plausible plausible, std::uint32_t* counts, std::size_t n) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    plausible.tame(counts[i]);
  }
}

unsigned blocks_for(std::size_t n) {
  return static_cast<unsigned>(std::min(n / threads_per_block + 1, max_blocks));
}

}  // namespace

void tame_wild_counts(double mean, Place place, std::uint32_t* counts, std::size_t n,
                      cudaStream_t cuda_stream) {
  constexpr double long_tail = 16;  // a small mean's counts reach further up than a bell curve's
  const double spread = reach * std::sqrt(mean);
  const Plausible plausible{static_cast<std::uint32_t>(std::max(mean - spread, 0.0)),
                            static_cast<std::uint32_t>(mean),
                            static_cast<std::uint32_t>(mean + spread + long_tail)};
  if (place == Place::cpu) {
    for (std::size_t i = 0; i < n; ++i) plausible.tame(counts[i]);
    return;
  }
  CUDA_LAUNCH(tame_all<<<blocks_for(n), threads_per_block, 0, cuda_stream>>>(plausible, counts, n));
}

PoissonTable::PoissonTable(double mean, Place place)
    : mean_(mean),
      place_(place),
      least_(static_cast<std::uint32_t>(mean - reach * std::sqrt(mean))) {
  // A count k + 1 is mean / (k + 1) times as likely as a count k.
  const auto greatest = static_cast<std::uint32_t>(mean + reach * std::sqrt(mean));
  double weight = 1, total = 0;
  for (std::uint32_t k = least_; k <= greatest; ++k) {
    total += weight;
    at_most_.push_back(total);
    weight *= mean / (k + 1);
  }
  for (double& chance : at_most_) chance /= total;
  if (place == Place::gpu) at_most_on_gpu_ = DeviceArray<double>(at_most_);
}

void PoissonTable::words_to_counts(std::uint32_t* values, std::size_t n,
                                   cudaStream_t cuda_stream) const {
  if (place_ == Place::cpu) {
    for (std::size_t i = 0; i < n; ++i) {
      values[i] = least_ + look_up(at_most_.data(), at_most_.size(), values[i]);
    }
    return;
  }
  CUDA_LAUNCH(look_up_all<<<blocks_for(n), threads_per_block, 0, cuda_stream>>>(
      at_most_on_gpu_.data(), at_most_.size(), least_, values, n));
}

}  // namespace curand_host
