// Sobol points on the GPU. A thread keeps to one dimension, and takes every 256th point. From one
// such point to the next, the Gray code changes in two bits, so a value costs one XOR before it is
// scrambled. The layout only decides which threads are neighbours: those whose stores are.
#include "gpu/replay.cuh"
#include "sequences.hpp"

namespace gpurand::detail {
namespace {

// A run is the steps that are unrolled, and whose direction numbers therefore stay in registers.
constexpr unsigned thread_bits = 8, threads = 1u << thread_bits;
constexpr int run_bits = 3, steps_per_run = 1 << run_bits;

// Memory is quickest with few stores a thread. But where neighbours have different dimensions,
// their start-up reads are scattered, and take more stores to repay.
template <bool ByDimension>
constexpr int runs_per_tile = ByDimension ? 4 : 8;
// Tiles begin at multiples of their size, whatever the fill's first point is.
template <bool ByDimension>
constexpr unsigned points_per_tile = threads * steps_per_run * runs_per_tile<ByDimension>;

// Only a tile at an end of the fill is Ragged, and has to ask which of its points are wanted.
template <class T, bool Normal, bool ByDimension, bool Ragged>
__device__ void fill_column(const sobol_job<T>& work, unsigned dimension, uint32_t point) {
  const sobol_axis axis = work.axis(dimension);
  uint32_t digits = axis.digits(point), near[run_bits + 1];
  for (int k = 0; k <= run_bits; ++k) near[k] = axis.direction(thread_bits - 1 + k);
  T* column = work.out + (ByDimension ? dimension * work.n : dimension);
  const uint32_t stride = ByDimension ? 1 : work.dimensions;
  uint64_t i = point - work.at.index;  // wraps round before the first point

#pragma unroll 1
  for (int run = 1; run <= runs_per_tile<ByDimension>; ++run) {
#pragma unroll
    for (int step = 1; step <= steps_per_run; ++step, i += threads) {
      const T value = Normal ? axis.normal_from<T>(digits) : axis.uniform_from<T>(digits);
      if (!Ragged || i < work.n) column[i * stride] = value;
      digits ^= near[0] ^
                (step < steps_per_run ? near[__ffs(step)]
                                      : axis.direction(thread_bits + run_bits - 1 + __ffs(run)));
    }
  }
}

// As many thread blocks as there are dimensions share a tile. They come in the order of memory.
template <class T, bool Normal, bool ByDimension>
__global__ void __launch_bounds__(threads)
    sobol_kernel(sobol_job<T> work, unsigned tiles, const generator* device_copy) {
  constexpr unsigned size = points_per_tile<ByDimension>;
  work.at = replayed(work.at, device_copy);
  const unsigned cell = blockIdx.x % work.dimensions * threads + threadIdx.x;
  const unsigned dimension = ByDimension ? blockIdx.x / tiles : cell % work.dimensions;
  const unsigned tile = ByDimension ? blockIdx.x % tiles : blockIdx.x / work.dimensions;
  const uint32_t point = (low(work.at.index) / size + tile) * size +
                         (ByDimension ? threadIdx.x : cell / work.dimensions);
  if (tile == 0 || tile == tiles - 1) {
    fill_column<T, Normal, ByDimension, true>(work, dimension, point);
  } else {
    fill_column<T, Normal, ByDimension, false>(work, dimension, point);
  }
}

// A grid may have 2^31 - 1 blocks, and it would take an array of 64 TB to need more.
template <bool ByDimension, class T>
void launch_sobol(const sobol_job<T>& work, target on) {
  constexpr unsigned size = points_per_tile<ByDimension>;
  const unsigned tiles = low((work.at.index % size + work.n - 1) / size + 1);
  launch(work.has(sobol_normal) ? &sobol_kernel<T, true, ByDimension>
                                : &sobol_kernel<T, false, ByDimension>,
         tiles * work.dimensions, threads, cuda_stream_of(on), work, tiles, device_copy_of(on));
}

}  // namespace

template <class T>
void run_on_gpu(const sobol_job<T>& work, target on) {
  const cudaStream_t cuda_stream = cuda_stream_of(on);
  sobol_job<T> on_card = work;
  on_card.out = reachable(work.out, cuda_stream);
  on_card.table = reachable(work.table, cuda_stream);
  (work.has(sobol_by_dimension) ? launch_sobol<true, T> : launch_sobol<false, T>)(on_card, on);
}

template void run_on_gpu(const sobol_job<float>&, target);
template void run_on_gpu(const sobol_job<double>&, target);

}  // namespace gpurand::detail
