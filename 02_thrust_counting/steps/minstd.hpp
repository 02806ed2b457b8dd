// The arithmetic of Thrust's default engine, minstd_rand: word <- 48271 * word mod (2^31 - 1).
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace thrust_counting {

constexpr std::uint32_t modulus = 0x7fffffff;  // the Mersenne prime 2^31 - 1
constexpr std::uint32_t multiplier = 48271;
constexpr std::uint32_t period = modulus - 1;  // every word from 1 to 2^31 - 2 comes once

// a * b mod (2^31 - 1), for a and b below the modulus.
__host__ __device__ constexpr std::uint32_t multiply(std::uint32_t a, std::uint32_t b) {
  // 2^31 is 1 modulo 2^31 - 1, so the product's high part is simply added to its low 31 bits.
  const std::uint64_t product = std::uint64_t{a} * b;
  const auto sum = static_cast<std::uint32_t>((product >> 31) + (product & modulus));
  const std::uint32_t reduced = sum - modulus;  // wraps to a large number if sum < modulus
  return reduced < sum ? reduced : sum;
}

// The word that lies `steps` after `word`, as the engine's discard finds it: by repeated squaring.
__host__ __device__ constexpr std::uint32_t jump(std::uint32_t word, std::uint32_t steps) {
  for (std::uint32_t power = multiplier; steps > 0; steps /= 2) {
    if (steps % 2 == 1) word = multiply(word, power);
    power = multiply(power, power);
  }
  return word;
}

// The engine's state for a 64-bit seed. Like Thrust, it turns 0 into 1: 0 would stay 0 for ever.
constexpr std::uint32_t engine_seed(std::uint64_t seed) {
  return seed % modulus == 0 ? 1 : static_cast<std::uint32_t>(seed % modulus);
}

}  // namespace thrust_counting
