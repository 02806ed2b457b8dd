// Sobol points inside one kernel: the share of them that fall in a quarter circle. Each thread
// takes a run of points that follow one another, and stores only its count.
#include <curand_kernel.h>

#include <cmath>
#include <numeric>

#include "array.hpp"
#include "checks/statistics.hpp"
#include "cuda_check.hpp"
#include "gpurand/tables.hpp"
#include "pi.cuh"

namespace bench {
namespace {

constexpr unsigned points = 1u << 29, total_draws = 2 * points;
constexpr unsigned points_per_thread = 1024, threads = points / points_per_thread, block = 128;

using Kernel = void (*)(std::uint32_t* table, std::uint32_t* hits);

using pi::thread_number;

__device__ unsigned first_point() { return thread_number() * points_per_thread; }

template <int Unrolled, class Draw>
__device__ void count_hits(std::uint32_t* hits, Draw draw_point) {
  unsigned count = 0;
#pragma unroll Unrolled
  for (unsigned k = 0; k < points_per_thread; ++k) {
    const float2 u = draw_point();
    count += pi::inside(u.x, u.y);
  }
  hits[thread_number()] = count;
}

__global__ void with_cursors(std::uint32_t* table, std::uint32_t* hits) {
  gpurand::sobol_cursor x(gpurand::sobol_axis(table, 0), first_point());
  gpurand::sobol_cursor y(gpurand::sobol_axis(table, 1), first_point());
  count_hits<16>(hits, [&] { return float2{x.next_uniform(), y.next_uniform()}; });
}

__device__ void with_states(curandStateSobol32& x, curandStateSobol32& y, std::uint32_t* table,
                            std::uint32_t* hits) {
  curand_init(table, first_point(), &x);
  curand_init(table + gpurand::sobol_words_per_dimension, first_point(), &y);
  // Unrolled further than ours, since it gains a little by that.
  count_hits<64>(hits, [&] { return float2{curand_uniform(&x), curand_uniform(&y)}; });
}

// A state of cuRAND's holds an array that each step indexes, so it can't stay in registers.
__global__ void with_local_states(std::uint32_t* table, std::uint32_t* hits) {
  curandStateSobol32 x, y;
  with_states(x, y, table, hits);
}

__global__ void with_shared_states(std::uint32_t* table, std::uint32_t* hits) {
  __shared__ curandStateSobol32 x[block], y[block];
  with_states(x[threadIdx.x], y[threadIdx.x], table, hits);
}

std::vector<std::uint32_t> curands_table() {
  curandDirectionVectors32_t* vectors = nullptr;
  CUDA_CHECK(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  std::vector<std::uint32_t> table(std::begin(vectors[0]), std::end(vectors[0]));
  table.insert(table.end(), std::begin(vectors[1]), std::end(vectors[1]));
  return table;
}

Trial fastest_of(const std::vector<Kernel>& kernels, const std::vector<std::uint32_t>& on_host) {
  const course::GuardedBuffer<std::uint32_t> table(Memory::gpu, on_host);
  std::vector<course::Work> calls;
  Trial trial;
  for (const Kernel kernel : kernels) {
    const Array<std::uint32_t> hits(Memory::gpu, threads);
    calls.emplace_back([kernel, table, hits] {
      kernel<<<threads / block, block>>>(table.data(), hits.data());
      CUDA_CHECK(cudaGetLastError());
    });
    calls.back()();
    require("written", written_in_range(hits, {0, points_per_thread + 1}));
    // Only the cells on the circle's edge are in doubt. Random points would miss by 60 times this.
    const double error = std::pow(points, -0.75);
    const std::vector<std::uint32_t> counts = hits.values();
    const double share = std::accumulate(counts.begin(), counts.end(), 0.0) / points;
    require("a share of pi / 4", course::within_error_bar(share, M_PI / 4, error));
    trial.array_bytes = hits.bytes();
  }
  trial.call = calls[fastest(calls, total_draws)];
  return trial;
}

void add_rows() {
  add_row({"pi_sobol", "sobol_axis", total_draws, Clock::gpu,
           [](std::size_t) { return fastest_of({with_cursors}, gpurand::sobol_table(2)); }});
  add_row({"pi_sobol", "curand_sobol32", total_draws, Clock::gpu, [](std::size_t) {
             return fastest_of({with_local_states, with_shared_states}, curands_table());
           }});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
