// A Sobol generator's call on the GPU. A thread keeps to one dimension, and takes every 256th
// point. From one such point to the next, the Gray code changes in two bits: in bit 7, and where
// the new point's number has its lowest 1 above that.
#include "curand/sobol_job.hpp"
#include "gpu/runtime.hpp"
#include "gpurand/detail/sobol_words.hpp"

namespace gpurand::detail::stand_in {
namespace {

// A thread's first word takes an XOR for each bit of its point, and 32 values repay that.
constexpr unsigned thread_bits = 8, threads = 1u << thread_bits, points_per_tile = 32 * threads;

// Where the points start again, the last bit of the Gray code changes.
template <class Word>
__device__ unsigned changed_bit(Word point) {
  const Word upper = point >> thread_bits | Word{1} << (digits_in<Word> - 1 - thread_bits);
  return thread_bits + place_of_lowest_one(upper);
}

template <class Map, class Word>
__global__ void __launch_bounds__(threads)
    sobol_kernel(const sobol_job<Map, Word> work, unsigned tiles) {
  const unsigned dimension = blockIdx.x / tiles;
  const std::size_t start = std::size_t{blockIdx.x % tiles} * points_per_tile;
  const std::size_t left = work.points - start;
  const unsigned count = left < points_per_tile ? low(left) : points_per_tile;
  if (threadIdx.x >= count) return;

  const Word* column = work.columns + words_per_column<Word> * dimension;
  Word point = work.first + static_cast<Word>(start) + threadIdx.x;
  Word word = column[digits_in<Word>];
  const Word* direction = column;
  for (Word gray_code = point ^ point >> 1; gray_code != 0; gray_code >>= 1, ++direction) {
    if (gray_code % 2 != 0) word ^= *direction;
  }

  auto* out = work.out + dimension * work.points + start;
  const Word at_every_step = column[thread_bits - 1];
#pragma unroll 4
  for (unsigned i = threadIdx.x; i < count; i += threads) {
    out[i] = work.map(word);
    point += threads;
    word ^= at_every_step ^ __ldg(column + changed_bit(point));
  }
}

}  // namespace

template <class Map, class Word>
void run_on_gpu(sobol_job<Map, Word> work, target on) {
  const cudaStream_t cuda_stream = cuda_stream_of(on);
  work.out = reachable(work.out, cuda_stream);
  work.columns = reachable(work.columns, cuda_stream);
  const unsigned tiles = low((work.points - 1) / points_per_tile + 1);
  launch(&sobol_kernel<Map, Word>, tiles * work.dimensions, threads, cuda_stream, work, tiles);
}

#define INSTANTIATE(Map, Word) template void run_on_gpu(sobol_job<Map, Word>, target);
GPURAND_FOR_EACH_SOBOL_JOB(INSTANTIATE)

}  // namespace gpurand::detail::stand_in
