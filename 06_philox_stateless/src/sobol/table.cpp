// Builds the table of sobol.hpp. Joe and Kuo give each dimension a polynomial of some degree s, and
// its first s direction numbers. Sobol's recurrence gives the others.
#include "directions.hpp"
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

// As binary fractions: directions[k] is m_(k + 1) / 2^(k + 1).
template <class Word, unsigned Digits = 8 * sizeof(Word)>
void next_directions(packed_numbers& numbers, Word* directions) {
  const unsigned degree = numbers.take(5);
  const uint32_t polynomial = numbers.take(degree - 1) << 1 | 1;  // without its leading term
  for (unsigned k = 0; k < degree; ++k) {
    directions[k] = Word{numbers.take(k) << 1 | 1} << (Digits - 1 - k);
  }
  for (unsigned k = degree; k < Digits; ++k) {
    directions[k] = directions[k - degree] >> degree;
    for (unsigned power = 0; power < degree; ++power) {
      directions[k] ^= (polynomial >> power & 1) * directions[k - degree + power];
    }
  }
}

}  // namespace

template <class Word>
std::vector<Word> detail::sobol_directions(unsigned dimensions) {
  if (dimensions == 0 || dimensions > sobol_max_dimensions) throw error(errc::bad_sobol);
  constexpr std::size_t digits = 8 * sizeof(Word);
  std::vector<Word> directions(digits * dimensions);
  for (unsigned k = 0; k < digits; ++k) directions[k] = Word{1} << (digits - 1 - k);
  packed_numbers numbers;
  for (std::size_t dimension = 1; dimension < dimensions; ++dimension) {
    next_directions(numbers, &directions[digits * dimension]);
  }
  return directions;
}

template std::vector<unsigned> detail::sobol_directions(unsigned);
template std::vector<unsigned long long> detail::sobol_directions(unsigned);

std::vector<uint32_t> sobol_table(unsigned dimensions) {
  std::vector<uint32_t> table = detail::sobol_directions<uint32_t>(dimensions);
  for (uint32_t& direction : table) direction = detail::reversed(direction);
  return table;
}

}  // namespace gpurand
