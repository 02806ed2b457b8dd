// A Sobol generator's call on the GPU. A thread keeps to one dimension, and takes every 256th
// point. From one such point to the next, the Gray code changes in two bits, and one is always
// bit 7.
#include "curand/sobol_job.hpp"
#include "gpu/runtime.hpp"

namespace gpurand::detail::stand_in {
namespace {

// A thread's first word takes up to 32 XORs, which as many values repay.
constexpr unsigned thread_bits = 8, threads = 1u << thread_bits, points_per_tile = 32 * threads;

template <class Map>
__global__ void __launch_bounds__(threads) sobol_kernel(const sobol_job<Map> work, unsigned tiles) {
  const unsigned dimension = blockIdx.x / tiles;
  const std::size_t start = std::size_t{blockIdx.x % tiles} * points_per_tile;
  const std::size_t left = work.points - start;
  const unsigned count = left < points_per_tile ? low(left) : points_per_tile;
  if (threadIdx.x >= count) return;

  auto* out = work.out + dimension * work.points + start;
  uint32_t point = work.first + low(start) + threadIdx.x, word = work.word_at(dimension, point);
  const uint32_t always = work.direction(dimension, thread_bits - 1);
#pragma unroll 4
  for (unsigned i = threadIdx.x; i < count; i += threads) {
    out[i] = work.map(word);
    point += threads;
    word ^= always ^ work.direction(dimension, __ffs((point & -threads) | last_bit) - 1);
  }
}

}  // namespace

template <class Map>
void run_on_gpu(sobol_job<Map> work, target on) {
  const cudaStream_t cuda_stream = cuda_stream_of(on);
  work.out = reachable(work.out, cuda_stream);
  work.table = reachable(work.table, cuda_stream);
  const unsigned tiles = low((work.points - 1) / points_per_tile + 1);
  launch(&sobol_kernel<Map>, tiles * work.dimensions, threads, cuda_stream, work, tiles);
}

#define INSTANTIATE(Map) template void run_on_gpu(sobol_job<Map>, target);
GPURAND_FOR_EACH_SOBOL_MAP(INSTANTIATE)

}  // namespace gpurand::detail::stand_in
