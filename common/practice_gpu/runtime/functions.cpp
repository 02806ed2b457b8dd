// The arithmetic that the headers leave to compiled code.
#include <array>
#include <cmath>
#include <unordered_map>

#include "counts.hpp"
#include "now.hpp"
#include "practice/hooks.hpp"

namespace practice {

// The product of 160 bits with a matrix, by a table of the answers for each hexadecimal digit.
// Lesson 04's set-up by doubling explains the method.
XorwowWords jump(XorwowWords from, const unsigned* matrix) {
  constexpr int word_count = 5, places = 8 * word_count;
  using Row = unsigned __attribute__((vector_size(16)));
  struct Answer {
    Row low, high;
  };
  using Table = std::array<std::array<Answer, 16>, places>;
  thread_local std::unordered_map<const unsigned*, Table> tables;
  const auto [entry, is_new] = tables.try_emplace(matrix);
  Table& table = entry->second;
  for (int place = 0; is_new && place < places; ++place) {
    for (int digit = 1; digit < 16; ++digit) {
      const unsigned* row = matrix + word_count * (4 * place + __builtin_ctz(digit));
      const auto& rest = table[place][digit & (digit - 1)];
      table[place][digit] = {rest.low ^ Row{row[0], row[1], row[2], row[3]},
                             rest.high ^ Row{row[4]}};
    }
  }
  if (mode == Mode::kernel) ++counted.jumps;
  Row low{}, high{};
#pragma GCC unroll 40
  for (int place = 0; place < places; ++place) {
    const auto& answer = table[place][from.v[place / 8] >> place % 8 * 4 & 15];
    low ^= answer.low;
    high ^= answer.high;
  }
  return {{low[0], low[1], low[2], low[3], high[0]}};
}

// Newton's method on the logarithm, which is concave, from a start that lies beyond the root.
double inverse_erfc(double y) {
  if (!(y > 0 && y < 2)) return y == 0 ? HUGE_VAL : y == 2 ? -HUGE_VAL : NAN;
  if (y > 1) return -inverse_erfc(2 - y);
  double x = std::sqrt(-std::log(y));
  for (int round = 0; round < 20; ++round) {
    const double tail = std::erfc(x);
    if (tail == 0) break;
    const double step = std::log(tail / y) * tail / (M_2_SQRTPI * std::exp(-x * x));
    x += step;
    if (std::abs(step) <= 1e-9 * x) break;  // so the next would be below the rounding error
  }
  return x;
}

double inverse_erf(double x) {
  if (!(std::abs(x) < 0.5)) return std::copysign(inverse_erfc(1 - std::abs(x)), x);
  double root = x / M_2_SQRTPI;
  for (int round = 0; round < 5; ++round) {
    root -= (std::erf(root) - x) / (M_2_SQRTPI * std::exp(-root * root));
  }
  return root;
}

// The reduction is exact, so whole and half turns give exact results.
double sin_pi(double x) {
  const double turn = std::remainder(x, 2);
  return std::sin(M_PI * (std::abs(turn) > 0.5 ? std::copysign(1.0, turn) - turn : turn));
}

double cos_pi(double x) { return sin_pi(0.5 - std::abs(std::remainder(x, 2))); }

}  // namespace practice
