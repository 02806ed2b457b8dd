// The lesson's two generators from their definitions, without Thrust or rand().
#include <array>
#include <cmath>

#include "host_thrust.hpp"

namespace host_thrust {

constexpr std::int64_t modulus = 0x7fffffff;  // the prime 2^31 - 1

// glibc's rand() is the top 31 bits of r[i] = r[i - 3] + r[i - 31] mod 2^32. Its first 31 words
// are the seed times the powers of 16807, and its first 310 sums are thrown away.
std::vector<float> reference_rand(std::uint64_t seed, std::size_t n) {
  constexpr std::size_t long_lag = 31, short_lag = 3, warm_up = 310;
  std::array<std::uint32_t, long_lag> ring{};
  std::int64_t power = static_cast<std::int32_t>(seed);
  if (power == 0) power = 1;
  for (std::uint32_t& word : ring) {
    word = static_cast<std::uint32_t>(power);
    power = (power * 16807 % modulus + modulus) % modulus;
  }

  std::vector<float> values(n);
  for (std::size_t i = 0; i < warm_up + n; ++i) {
    const std::uint32_t sum = ring[(i + short_lag) % long_lag] += ring[i % long_lag];
    if (i >= warm_up) values[i - warm_up] = static_cast<float>(sum >> 8) * 0x1p-24f;
  }
  return values;
}

// Park, Miller and Stockmeyer's minimal standard generator, whose words run from 1 to 2^31 - 2.
std::vector<float> reference_engine(std::uint64_t seed, std::size_t n) {
  const float below_one = std::nextafter(1.0f, 0.0f);
  std::uint64_t word = std::max<std::uint64_t>(seed % modulus, 1);
  std::vector<float> values(n);
  for (float& value : values) {
    word = word * 48271 % modulus;
    value = std::min(static_cast<float>(word - 1) * 0x1p-31f, below_one);
  }
  return values;
}

}  // namespace host_thrust
