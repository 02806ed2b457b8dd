// The instructions that Philox needs, for each of x86's vector units.
//
// Vectors pass by reference, since code outside the unit's target can't pass them by value.
// swap_halves() stands where a shift would do, since shifts and multiplies share a port.
// interleave() works within each 16 bytes, so `dealt` gives blocks to elements accordingly.
#pragma once

#include <immintrin.h>

#include "gpurand/vectorised.hpp"

namespace gpurand::detail {

struct avx2 {
  using vector = uint64_t __attribute__((vector_size(32)));
  static constexpr vector in_order{0, 1, 2, 3}, dealt{0, 2, 1, 3};
  static constexpr std::size_t width = 4;
  static constexpr std::size_t vectors = 4;  // side by side, to hide the multiply's latency

  [[GPURAND_AVX2]] static void spread(vector& all, uint64_t value) { all = vector{} + value; }
  // The whole product of the low halves.
  [[GPURAND_AVX2]] static void multiply(const vector& a, const vector& b, vector& product) {
    product = vector(_mm256_mul_epu32(__m256i(a), __m256i(b)));
  }
  [[GPURAND_AVX2]] static void swap_halves(const vector& a, vector& swapped) {
    swapped = vector(_mm256_shuffle_epi32(__m256i(a), _MM_SHUFFLE(2, 3, 0, 1)));
  }
  [[GPURAND_AVX2]] static void move_high_halves_down(vector& a, vector& moved) {
    swap_halves(a, moved);
  }
  // `a` is ready last. The change of type keeps gcc from regrouping, so `a` waits for one XOR only.
  [[GPURAND_AVX2]] static void xor_with(vector& a, const vector& b, const vector& c) {
    using halves = uint32_t __attribute__((vector_size(32)));
    a ^= vector(halves(b) ^ halves(c));
  }
  [[GPURAND_AVX2]] static void xor_low_halves_with(vector& a, const vector& b, const vector& c) {
    a ^= (b ^ c) & 0xffffffff;
  }
  [[GPURAND_AVX2]] static void interleave(const vector& a, const vector& b, vector& first,
                                          vector& second) {
    first = vector(_mm256_unpacklo_epi64(__m256i(a), __m256i(b)));
    second = vector(_mm256_unpackhi_epi64(__m256i(a), __m256i(b)));
  }
};

// The masked forms, with every element chosen: gcc 12 warns falsely inside the plain ones.
struct avx512 {
  using vector = uint64_t __attribute__((vector_size(64)));
  static constexpr vector in_order{0, 1, 2, 3, 4, 5, 6, 7}, dealt{0, 4, 1, 5, 2, 6, 3, 7};
  static constexpr std::size_t width = 8, vectors = 8;
  static constexpr int xor_of_three = 0x96;  // as a truth table

  [[GPURAND_AVX512]] static void spread(vector& all, uint64_t value) { all = vector{} + value; }
  [[GPURAND_AVX512]] static void multiply(const vector& a, const vector& b, vector& product) {
    product = vector(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
  }
  [[GPURAND_AVX512]] static void swap_halves(const vector& a, vector& swapped) {
    swapped = vector(_mm512_maskz_shuffle_epi32(0xffff, __m512i(a), _MM_PERM_CDAB));
  }
  [[GPURAND_AVX512]] static void move_high_halves_down(vector& a, vector& moved) {
    swap_halves(a, moved);
  }
  [[GPURAND_AVX512]] static void xor_with(vector& a, const vector& b, const vector& c) {
    a = vector(_mm512_ternarylogic_epi64(__m512i(a), __m512i(c), __m512i(b), xor_of_three));
  }
  [[GPURAND_AVX512]] static void xor_low_halves_with(vector& a, const vector& b, const vector& c) {
    a = vector(
        _mm512_mask_ternarylogic_epi32(__m512i(a), 0x5555, __m512i(c), __m512i(b), xor_of_three));
  }
  [[GPURAND_AVX512]] static void interleave(const vector& a, const vector& b, vector& first,
                                            vector& second) {
    first = vector(_mm512_maskz_unpacklo_epi64(0xff, __m512i(a), __m512i(b)));
    second = vector(_mm512_maskz_unpackhi_epi64(0xff, __m512i(a), __m512i(b)));
  }
};

// Intel's cores have only two ports for arithmetic this wide, and those are the limit. A load can
// move the halves without them, so the empty assembly sends `a` through memory. The values are the
// same on any CPU, but AMD's Zen 5 has four such ports, and loses time this way.
struct avx512_with_loads : avx512 {
  [[GPURAND_AVX512]] static void move_high_halves_down(vector& a, vector& moved) {
    asm("" : "+m"(a));
    moved = vector(_mm512_maskz_movehdup_ps(0xffff, __m512(a)));
  }
};

}  // namespace gpurand::detail
