// Choices by weight on the CPU. A pick cuts each row into segments, and keeps the sum of the shares
// up to the end of each. A draw searches those sums, and then walks through one segment.
#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

#include "cpu/threads.hpp"
#include "gpurand/vectorised.hpp"
#include "weights_job.hpp"

namespace gpurand::detail {
namespace {

constexpr std::size_t batch_cost = 4096;  // in weights read: a few microseconds
constexpr std::size_t draw_cost = 16, max_segment = 1024;

// Calls run(first, end) for ranges that cover 0 to n. These calls may nest: the threads go to the
// outermost one that has enough batches.
template <class Run>
void for_each_range(std::size_t n, std::size_t cost_of_one, const Run& run) {
  const std::size_t size = std::max<std::size_t>(batch_cost / cost_of_one, 1);
  const auto run_batch = [&](std::size_t batch) {
    run_vectorised([&] { run(batch * size, std::min((batch + 1) * size, n)); });
  };
  for_each_batch((n - 1) / size + 1, std::cref(run_batch));
}

template <class W>
word_for<W> top_rank_of(const W* weights, std::size_t items) {
  std::atomic<word_for<W>> of_all{0};
  for_each_range(items, 1, [&](std::size_t first, std::size_t end) {
    word_for<W> top = 0, seen = of_all;
    for (std::size_t i = first; i < end; ++i) top = std::max(top, rank_of(weights[i]));
    while (seen < top && !of_all.compare_exchange_weak(seen, top)) continue;
  });
  return of_all;
}

template <class W>
void pick_in_row(const pick_job<W>& work, std::size_t row, std::size_t segment, uint64_t* sums,
                 uint32_t segments) {
  const W* weights = work.weights + row * work.items;
  const double* uniforms = work.uniforms + row * work.draws;
  int64_t* out = work.out + row * work.draws;
  const word_for<W> top_rank = top_rank_of(weights, work.items);
  if (!is_good_row<W>(top_rank)) {
    std::fill_n(out, work.draws, no_item);
    return;
  }

  // In doubles, since a CPU is slow to multiply the subnormal floats that a softmax leaves.
  const share_scale<double> share(bit_cast<W>(top_rank), work.item_bits);
  for_each_range(segments, segment, [&](std::size_t first, std::size_t end) {
    for (std::size_t s = first; s < end; ++s) {
      const std::size_t stop = std::min<std::size_t>((s + 1) * segment, work.items);
      uint64_t sum = 0;
      for (std::size_t i = s * segment; i < stop; ++i) sum += share(weights[i]);
      sums[s] = sum;
    }
  });
  std::partial_sum(sums, sums + segments, sums);

  const uint64_t total = sums[segments - 1];
  const auto item_at = [&](uint64_t point) {
    const std::size_t s = first_above(sums, segments, point), start = s * segment;
    return low(start) + walk_to(point - (s > 0 ? sums[s - 1] : 0), weights + start, share);
  };
  for_each_range(work.draws, draw_cost + segment, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const uint64_t point = point_of(uniforms[i], total);
      out[i] = point < total ? item_at(point) : no_item;
    }
  });
}

}  // namespace

template <class W>
void run_on_cpu(const pick_job<W>& work) {
  const std::size_t row_cost = work.items + draw_cost * work.draws;
  if (work.has_small_rows()) {
    for_each_range(work.rows, row_cost, [&](std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row) work.pick_in_small_row(row);
    });
    return;
  }
  // The more draws, the shorter the segments. So all the walks of a row take less than one pass.
  const std::size_t segment = std::clamp<std::size_t>(work.items / work.draws / 4, 1, max_segment);
  const uint32_t segments = low((work.items - 1) / segment + 1);
  std::vector<uint64_t> sums(work.rows * segments);
  for_each_range(work.rows, row_cost, [&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
      pick_in_row(work, row, segment, &sums[row * segments], segments);
    }
  });
}

template <class W>
void run_on_cpu(const race_job<W>& work) {
  for_each_range(work.n, 4, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work.keys[i] = work.key_at(i);
  });
}

template void run_on_cpu(const pick_job<float>&);
template void run_on_cpu(const pick_job<double>&);
template void run_on_cpu(const race_job<float>&);
template void run_on_cpu(const race_job<double>&);

}  // namespace gpurand::detail
