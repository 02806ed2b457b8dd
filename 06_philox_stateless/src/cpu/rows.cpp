#include "cpu/rows.hpp"

#include <algorithm>

#include "cpu/threads.hpp"

namespace gpurand::detail {

void for_each_span(uint64_t first_index, row_list chosen, const span_function& run) {
  // A span takes as long to start as dozens of values take, so a batch has a limit on both.
  constexpr std::size_t max_rows = 64, max_elements = 4096;
  const std::size_t batch_size = std::min(chosen.length, max_elements / max_rows) * max_rows;
  const std::size_t total = chosen.count * chosen.length;

  const auto run_batch = [&](std::size_t batch) {
    std::size_t first = batch * batch_size;
    const std::size_t end = std::min(total, first + batch_size);
    while (first < end) {
      const std::size_t row = first / chosen.length, column = first % chosen.length;
      const uint64_t index = first_index + chosen.start(row) + column;
      std::size_t n = std::min(chosen.length - column, end - first);
      if (n - 1 > UINT64_MAX - index) n = UINT64_MAX - index + 1;  // the rest starts at index 0
      run(index, first, n);
      first += n;
    }
  };
  for_each_batch((total - 1) / batch_size + 1, std::cref(run_batch));
}

}  // namespace gpurand::detail
