// The memory's limit, measured and not taken from a data sheet. No one kernel is the fastest on
// every card and at every size, so each row tries several and keeps the best.
#include "limits.hpp"

#include <cstring>

#include "cuda_check.hpp"
#include "fill.hpp"
#include "gpurand/fill.hpp"
#include "steps/store_only.hpp"

namespace bench {
namespace {

constexpr unsigned threads_per_block = 256;

// Not zero, which memory may treat specially, and one repeated byte, so that memset can store it.
constexpr int pattern_byte = 0x3f;
constexpr float pattern = 0x1.7e7e7ep-1F;

template <unsigned PerThread, bool Copy>
__global__ void move_floats(const float* in, float* out, std::size_t n) {
  const std::size_t first = std::size_t{blockIdx.x} * (threads_per_block * PerThread) + threadIdx.x;
  float4 values[PerThread];
#pragma unroll
  for (unsigned k = 0; k < PerThread; ++k) {  // all loads first, so that they overlap
    const std::size_t i = first + k * threads_per_block;
    values[k] = {pattern, pattern, pattern, pattern};
    if (Copy && i < n / 4) values[k] = reinterpret_cast<const float4*>(in)[i];
  }
#pragma unroll
  for (unsigned k = 0; k < PerThread; ++k) {
    const std::size_t i = first + k * threads_per_block;
    if (i < n / 4) reinterpret_cast<float4*>(out)[i] = values[k];
  }
  if (first < n % 4) out[n - 1 - first] = Copy ? in[n - 1 - first] : pattern;
}

template <unsigned PerThread, bool Copy>
void launch(const float* in, float* out, std::size_t n) {
  const auto blocks = static_cast<unsigned>((n - 1) / (4 * threads_per_block * PerThread) + 1);
  move_floats<PerThread, Copy><<<blocks, threads_per_block>>>(in, out, n);
  CUDA_CHECK(cudaGetLastError());
}

void store_by_lesson_01(const float*, float* out, std::size_t n) {
  host_thrust::store_only(pattern, out, n);
}

void store_by_memset(const float*, float* out, std::size_t n) {
  CUDA_CHECK(cudaMemsetAsync(out, pattern_byte, n * sizeof(float)));
}

void copy_by_memcpy(const float* in, float* out, std::size_t n) {
  CUDA_CHECK(cudaMemcpyAsync(out, in, n * sizeof(float), cudaMemcpyDeviceToDevice));
}

using Move = void (*)(const float* in, float* out, std::size_t n);

Move fastest_move(const std::vector<Move>& moves, const float* in, const Array<float>& out,
                  std::size_t items) {
  std::vector<course::Work> candidates;
  candidates.reserve(moves.size());
  for (const Move move : moves) {
    candidates.emplace_back([&, move] { move(in, out.data(), out.size()); });
  }
  const Move best = moves[fastest(candidates, items)];
  out.poison();
  return best;
}

Array<float> random_floats(std::size_t n) {
  Array<float> values(Memory::gpu, n);
  gpurand::fill({seed}, gpurand::uniform<float>(), values.data(), n, gpurand::gpu());
  return values;
}

Trial best_store(std::size_t n, std::size_t item_bytes) {
  const Array<float> out(Memory::gpu, n * item_bytes / sizeof(float));
  const Move store = fastest_move({launch<1, false>, launch<2, false>, launch<4, false>,
                                   launch<8, false>, store_by_lesson_01, store_by_memset},
                                  nullptr, out, n);
  Trial trial;
  trial.call = [store, out] { store(nullptr, out.data(), out.size()); };
  trial.array_bytes = out.bytes();
  trial.call();
  require("stored", written_in_range(out, {pattern, pattern, true, true}));
  return trial;
}

Trial best_copy(std::size_t n, std::size_t item_bytes) {
  const Array<float> in = random_floats(n * item_bytes / sizeof(float));
  const Array<float> out(Memory::gpu, in.size());
  const Move copy = fastest_move(
      {launch<1, true>, launch<2, true>, launch<4, true>, launch<8, true>, copy_by_memcpy},
      in.data(), out, n);
  Trial trial;
  trial.call = [copy, in, out] { copy(in.data(), out.data(), out.size()); };
  trial.array_bytes = in.bytes() + out.bytes();
  trial.call();
  require("written", written_in_range(out, course::zero_to_below_one));
  require("the first values copied", course::equal_values(out.head(), in.head()));
  require("the last values copied", course::equal_values(out.tail(), in.tail()));
  return trial;
}

Trial copy_to_host(std::size_t n) {
  const Array<float> in = random_floats(n);
  const auto host = std::static_pointer_cast<float>(allocate_pinned(in.bytes()));
  std::memset(host.get(), course::poison_byte, in.bytes());
  Trial trial;
  trial.call = [in, host] {
    CUDA_CHECK(cudaMemcpyAsync(host.get(), in.data(), in.bytes(), cudaMemcpyDeviceToHost));
  };
  trial.array_bytes = in.bytes();
  trial.call();
  const std::vector<float> tail = in.tail();  // also waits for the copy
  require("copied", course::equal_values({host.get() + n - tail.size(), host.get() + n}, tail));
  return trial;
}

void add_store_limits(const std::string& workload, std::size_t item_bytes) {
  for (const std::size_t size : size_sweep()) {
    const Row row{workload, "limit_store", size, Clock::gpu,
                  [item_bytes](std::size_t n) { return best_store(n, item_bytes); }};
    add_row(row);
    if (workload == "uniform_f32" && size == large) add_sustained(row);
  }
}

void add_rows() {
  for (const std::string distribution : {"uniform", "normal"}) {
    add_store_limits(distribution + "_f32", sizeof(float));
    add_store_limits(distribution + "_f64", sizeof(double));
  }
  for (const std::size_t n : {small, medium}) {
    add_row({"to_host", "limit_copy", n, Clock::gpu_and_host, copy_to_host});
  }
}

const Registration registration(add_rows);

}  // namespace

void add_copy_limit(const std::string& workload, std::size_t n, std::size_t item_bytes) {
  add_row({workload, "limit_copy", n, Clock::gpu,
           [item_bytes](std::size_t items) { return best_copy(items, item_bytes); }});
}

}  // namespace bench
