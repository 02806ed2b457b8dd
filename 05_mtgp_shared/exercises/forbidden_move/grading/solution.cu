// Move i owns the stretch from the sum before it, included, to the sum after it, excluded. For a
// weight of 0 that stretch is empty, so no target can lie in it.
#include <cstddef>
#include <cstdint>

// One of 0, 1, ..., n - 1, in proportion to its weight. 0x1p-32 is 2 to the power -32.
std::size_t choose_move(const float* weights, std::size_t n, std::uint32_t word) {
  // A double holds any word exactly, so the target stays below the total. Nor can floats overflow
  // it.
  double total = 0;
  for (std::size_t i = 0; i < n; ++i) total += weights[i];
  const double target = word * 0x1p-32 * total;

  // The same additions in the same order, so the last sum is exactly the total.
  double sum = 0;
  for (std::size_t i = 0; i < n; ++i) {
    sum += weights[i];
    if (target < sum) return i;
  }
  return n;  // every weight is 0
}
