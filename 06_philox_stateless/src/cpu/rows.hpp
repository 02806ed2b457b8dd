// A fill of rows on the CPU is many plain fills, which the threads share. So it has no loop of its
// own to compile for each distribution and vector unit.
#pragma once

#include <functional>

#include "rows_job.hpp"

namespace gpurand::detail {

// A span is n neighbouring elements of the output, from number `first`, whose indices count up from
// `index` and don't wrap round.
using span_function = std::function<void(uint64_t index, std::size_t first, std::size_t n)>;

// Covers the rows with spans, in any order, and returns when all are done.
void for_each_span(uint64_t first_index, row_list chosen, const span_function& run);

template <class Map>
void run_on_cpu(const rows_job<Map>& work, vector_unit unit) {
  const auto run_span = [&](uint64_t index, std::size_t first, std::size_t n) {
    job<Map> span = work.whole;
    span.at.index = index;
    span.out += first;
    span.n = n;
    span.first_parameter = first;
    run_on_cpu(span, unit);
  };
  for_each_span(work.whole.at.index, work.chosen, std::cref(run_span));
}

}  // namespace gpurand::detail
