#include "cpu_blocks.hpp"

#include "vector_units.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace gpurand::detail {
namespace {

#if defined(__x86_64__)

// Each word sits in the low half of a 64-bit lane. The multiply reads only that half and gives the
// whole product, so the high halves may hold anything and a round is six instructions. Compilers
// don't find this: they shuffle the halves apart and together in every round.
using lanes = std::uint64_t __attribute__((vector_size(64)));

[[GPURAND_AVX512]] inline lanes low_halves_times(lanes words, std::uint64_t multiplier) {
  return lanes(_mm512_maskz_mul_epu32(0xff, __m512i(words), __m512i(lanes{} + multiplier)));
}

// Turns eight blocks from a vector for each word into x y z w x y z w ... in memory.
[[GPURAND_AVX512]] inline void store_blocks(lanes x, lanes y, lanes z, lanes w, block* out) {
  for (int half = 0; half < 2; ++half) {
    const __m512i order =
        _mm512_add_epi32(_mm512_setr_epi32(0, 16, 0, 16, 2, 18, 2, 18, 4, 20, 4, 20, 6, 22, 6, 22),
                         _mm512_set1_epi32(8 * half));
    const __m512i xy = _mm512_permutex2var_epi32(__m512i(x), order, __m512i(y));
    const __m512i zw = _mm512_permutex2var_epi32(__m512i(z), order, __m512i(w));
    _mm512_storeu_si512(out + 4 * half, _mm512_mask_blend_epi32(0xcccc, xy, zw));
  }
}

[[GPURAND_AVX512]] void make_blocks_avx512(std::uint64_t seed, std::uint64_t stream,
                                           std::uint64_t first, std::size_t count, block* out) {
  constexpr std::size_t vectors =
      blocks_at_once / 8;  // independent, to hide the multiply's latency
  for (std::size_t done = 0; done < count; done += blocks_at_once) {
    lanes x[vectors], y[vectors], z[vectors], w[vectors];
    for (std::size_t v = 0; v < vectors; ++v) {
      x[v] = lanes{0, 1, 2, 3, 4, 5, 6, 7} + (first + done + 8 * v);
      y[v] = x[v] >> 32;
      z[v] = lanes{} + low(stream);
      w[v] = lanes{} + high(stream);
    }
#pragma GCC unroll 10
    for (int round = 0; round < rounds; ++round) {
      const key k = round_key(key_of(seed), round);
      for (std::size_t v = 0; v < vectors; ++v) {
        const lanes from_x = low_halves_times(x[v], multiplier_x);
        const lanes from_z = low_halves_times(z[v], multiplier_z);
        x[v] = from_z >> 32 ^ y[v] ^ k.low;
        y[v] = from_z;
        z[v] = from_x >> 32 ^ w[v] ^ k.high;
        w[v] = from_x;
      }
    }
    for (std::size_t v = 0; v < vectors; ++v)
      store_blocks(x[v], y[v], z[v], w[v], out + done + 8 * v);
  }
}

#endif

}  // namespace

void make_blocks_plainly(std::uint64_t seed, std::uint64_t stream, std::uint64_t first,
                         std::size_t count, block* out) {
  run_vectorised([=] {
    for (std::size_t done = 0; done < count; done += blocks_at_once) {
      for (std::size_t i = done; i < done + blocks_at_once; ++i) {
        out[i] = block_at(seed, stream, first + i);
      }
    }
  });
}

void make_blocks(std::uint64_t seed, std::uint64_t stream, std::uint64_t first, std::size_t count,
                 block* out) {
#if defined(__x86_64__)
  if (has_avx512()) return make_blocks_avx512(seed, stream, first, count, out);
#endif
  make_blocks_plainly(seed, stream, first, count, out);
}

}  // namespace gpurand::detail
