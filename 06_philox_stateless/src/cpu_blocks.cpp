// The rounds in x86 vectors. Each word sits in the low half of a 64-bit lane: the multiply reads
// only that half and gives the whole product, so the high halves may hold anything and no round
// needs a shuffle. Compilers don't find this form, and gain little over scalar code without it.
#include "cpu_blocks.hpp"

#include "vector_units.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace gpurand::detail {

#if defined(__x86_64__)
namespace {

// Vectors pass by reference, since code outside the unit's target can't pass them by value.
// store() interleaves within each 16 bytes, so `order` deals the blocks to lanes accordingly.
struct avx2 {
  using lanes = std::uint64_t __attribute__((vector_size(32)));
  static constexpr lanes order{0, 2, 1, 3};
  static constexpr int vectors = 2;  // side by side, to hide the multiply's latency

  [[GPURAND_AVX2]] static void spread(lanes& words, std::uint64_t value) {
    words = lanes{} + value;
  }
  [[GPURAND_AVX2]] static void multiply(lanes& words, std::uint64_t by) {
    words = lanes(_mm256_mul_epu32(__m256i(words), __m256i(lanes{} + by)));
  }
  [[GPURAND_AVX2]] static void store(const lanes& xy, const lanes& zw, block* out) {
    auto* halves = reinterpret_cast<__m256i_u*>(out);
    _mm256_storeu_si256(halves, _mm256_unpacklo_epi64(__m256i(xy), __m256i(zw)));
    _mm256_storeu_si256(halves + 1, _mm256_unpackhi_epi64(__m256i(xy), __m256i(zw)));
  }
};

// The masked forms, with every lane chosen: gcc 12 warns falsely inside the plain ones.
struct avx512 {
  using lanes = std::uint64_t __attribute__((vector_size(64)));
  static constexpr lanes order{0, 4, 1, 5, 2, 6, 3, 7};
  static constexpr int vectors = 4;

  [[GPURAND_AVX512]] static void spread(lanes& words, std::uint64_t value) {
    words = lanes{} + value;
  }
  [[GPURAND_AVX512]] static void multiply(lanes& words, std::uint64_t by) {
    words = lanes(_mm512_maskz_mul_epu32(0xff, __m512i(words), __m512i(lanes{} + by)));
  }
  [[GPURAND_AVX512]] static void store(const lanes& xy, const lanes& zw, block* out) {
    _mm512_storeu_si512(out, _mm512_maskz_unpacklo_epi64(0xff, __m512i(xy), __m512i(zw)));
    _mm512_storeu_si512(out + 4, _mm512_maskz_unpackhi_epi64(0xff, __m512i(xy), __m512i(zw)));
  }
};

template <class Unit>
GPURAND_INLINE void make_blocks_in(std::uint64_t seed, std::uint64_t stream, std::uint64_t first,
                                   std::size_t count, block* out) {
  using lanes = typename Unit::lanes;
  constexpr std::size_t width = sizeof(lanes) / 8, vectors = Unit::vectors;
  static_assert(blocks_at_once % (width * vectors) == 0);

  for (std::size_t done = 0; done < count; done += width * vectors) {
    lanes x[vectors], y[vectors], z[vectors], w[vectors];
    for (std::size_t v = 0; v < vectors; ++v) {
      Unit::spread(x[v], first + done + width * v);
      x[v] += Unit::order;
      y[v] = x[v] >> 32;
      Unit::spread(z[v], low(stream));
      Unit::spread(w[v], high(stream));
    }
#pragma GCC unroll 10
    for (int round = 0; round < rounds; ++round) {
      lanes key_low, key_high;
      Unit::spread(key_low, round_key(key_of(seed), round).low);
      Unit::spread(key_high, round_key(key_of(seed), round).high);
      for (std::size_t v = 0; v < vectors; ++v) {
        lanes from_x = x[v], from_z = z[v];
        Unit::multiply(from_x, multiplier_x);
        Unit::multiply(from_z, multiplier_z);
        x[v] = (from_z >> 32) ^ (y[v] ^ key_low);
        y[v] = from_z;
        z[v] = (from_x >> 32) ^ (w[v] ^ key_high);
        w[v] = from_x;
      }
    }
    for (std::size_t v = 0; v < vectors; ++v) {
      Unit::store((x[v] & UINT32_MAX) | y[v] << 32, (z[v] & UINT32_MAX) | w[v] << 32,
                  out + done + width * v);
    }
  }
}

}  // namespace
#endif

void make_blocks(std::uint64_t seed, std::uint64_t stream, std::uint64_t first, std::size_t count,
                 block* out) {
#if defined(__x86_64__)
  if (has_avx512()) {
    return run_avx512([=] { make_blocks_in<avx512>(seed, stream, first, count, out); });
  }
  if (has_avx2()) {
    return run_avx2([=] { make_blocks_in<avx2>(seed, stream, first, count, out); });
  }
#endif
  for (std::size_t i = 0; i < count; ++i) out[i] = block_at(seed, stream, first + i);
}

}  // namespace gpurand::detail
