// Builds the table of sobol.hpp. Joe and Kuo give each dimension a polynomial of some degree s, and
// its first s direction numbers. Sobol's recurrence gives the others.
#include "gpurand/tables.hpp"

namespace gpurand {
namespace {

// A string of bits, from joe_kuo.bin by way of embed.cmake. For each dimension after the first, it
// holds s in 5 bits, the polynomial's s - 1 inner coefficients, and the odd numbers m_1 to m_s
// without their last bits. tools/pack_direction_numbers.py packs them.
constexpr uint64_t joe_kuo[] = {
#include "joe_kuo.inc"
};

class packed_numbers {
 public:
  uint32_t take(unsigned bits) {
    uint32_t value = 0;
    for (; bits > 0; --bits, ++taken_) {
      value = value << 1 | (joe_kuo[taken_ / 64] >> (63 - taken_ % 64) & 1);
    }
    return value;
  }

 private:
  std::size_t taken_ = 0;
};

// As binary fractions of 32 bits: directions[k] is m_(k + 1) / 2^(k + 1).
void next_directions(packed_numbers& numbers, uint32_t* directions) {
  const unsigned degree = numbers.take(5);
  const uint32_t polynomial = numbers.take(degree - 1) << 1 | 1;  // without its leading term
  for (unsigned k = 0; k < degree; ++k) directions[k] = (numbers.take(k) << 1 | 1) << (31 - k);
  for (unsigned k = degree; k < sobol_words_per_dimension; ++k) {
    directions[k] = directions[k - degree] >> degree;
    for (unsigned power = 0; power < degree; ++power) {
      directions[k] ^= (polynomial >> power & 1) * directions[k - degree + power];
    }
  }
}

}  // namespace

std::vector<uint32_t> sobol_table(unsigned dimensions) {
  if (dimensions == 0 || dimensions > sobol_max_dimensions) throw error(errc::bad_sobol);
  std::vector<uint32_t> table(std::size_t{sobol_words_per_dimension} * dimensions);
  for (unsigned k = 0; k < sobol_words_per_dimension; ++k) table[k] = 1u << (31 - k);
  packed_numbers numbers;
  for (std::size_t dimension = 1; dimension < dimensions; ++dimension) {
    next_directions(numbers, &table[sobol_words_per_dimension * dimension]);
  }
  for (uint32_t& direction : table) direction = detail::reversed(direction);
  return table;
}

}  // namespace gpurand
