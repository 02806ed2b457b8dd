// The CPU back end. It makes a batch of blocks in the L1 cache, and maps them to values in a loop
// that the compiler vectorises. Batches are independent, so the thread count changes nothing.
#include <algorithm>

#include "cpu/blocks.hpp"
#include "cpu/head_start.hpp"
#include "cpu/threads.hpp"
#include "cpu/wide_integers.hpp"
#include "job.hpp"

namespace gpurand::detail {
namespace {

constexpr std::size_t blocks_per_batch = 8 * blocks_at_once;

// What uniform<float>(0, 1) gives, without the steps that scale it.
struct unscaled_uniform : real_distribution<float, 1> {
  GPURAND_INLINE float operator()(block b, unsigned slot) const {
    return fraction<float>(b.word(slot));
  }
};

// n elements, of which the first lies in slot `skipped` of the first block.
template <class Map, class T>
GPURAND_INLINE void map_blocks(const Map& map, const block* blocks, unsigned skipped, const T* in,
                               T* out, std::size_t n) {
  constexpr unsigned per_block = Map::per_block;
  const std::size_t head = std::min<std::size_t>(n, (per_block - skipped) % per_block);
  const std::size_t whole_blocks = (n - head) / per_block, tail = head + whole_blocks * per_block;
  const block* whole = blocks + (skipped > 0);

  for (unsigned i = 0; i < head; ++i) out[i] = element(map, map(blocks[0], skipped + i), in, i);
  for (std::size_t b = 0; b < whole_blocks; ++b) {
#pragma GCC unroll 4
    for (unsigned slot = 0; slot < per_block; ++slot) {
      const std::size_t i = head + b * per_block + slot;
      out[i] = element(map, map(whole[b], slot), in, i);
    }
  }
  for (unsigned slot = 0; slot < (n - head) % per_block; ++slot) {
    out[tail + slot] = element(map, map(whole[whole_blocks], slot), in, tail + slot);
  }
}

// The same for a map whose elements each take long. The job's element `first` is the first one.
template <class Map, class T>
GPURAND_INLINE void map_one_by_one(const Map& map, const block* blocks, unsigned skipped,
                                   std::size_t first, T* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) {
    const std::size_t place = skipped + i;
    out[i] = draw(map, blocks[place / Map::per_block], place % Map::per_block, first + i);
  }
}

// The same for a sampler that starts with a normal.
template <class Sampler, class T>
void sample_with_head_start(const Sampler& sampler, vector_unit unit, const block* blocks, T* out,
                            std::size_t n) {
  using Normal = conditional<is_16_bit_float<T>, float, T>;
  alignas(64) Normal first[blocks_per_batch], second[blocks_per_batch];
  run_with(unit, [&, blocks, n] { make_first_pairs(blocks, n, first, second); });
  run_with<vector_unit::avx2>(unit, [&, sampler, blocks, out, n] {
    for (std::size_t i = 0; i < n; ++i) {
      engine_with_head_start<Normal> random(blocks[i], first[i], second[i]);
      out[i] = sampler.sample(random);
    }
  });
}

// The job's n elements from number `first`, which lie within blocks_per_batch blocks.
template <class Map>
void run_batch(const job<Map>& work, vector_unit unit, std::size_t first, std::size_t n) {
  constexpr unsigned per_block = Map::per_block;
  const uint64_t index = work.at.index + first;
  const unsigned skipped = index % per_block;
  auto* out = work.out + first;
  alignas(64) block blocks[blocks_per_batch];
  make_blocks(unit, seed_for<distribution_of<Map>>(work.at.seed), work.at.stream, index / per_block,
              (skipped + n + per_block - 1) / per_block, blocks, out);

  if constexpr (is_sampler<Map> && is_float<typename Map::value_type>) {
    if (work.map.starts_with_normal())
      return sample_with_head_start(work.map, unit, blocks, out, n);
  }
  if constexpr (is_same<Map, uniform<float>>) {
    if (work.map.is_standard()) {
      return run_with(unit, [=, &blocks] {
        map_blocks<unscaled_uniform, float>({}, blocks, skipped, nullptr, out, n);
      });
    }
  }
  if constexpr (is_per_element<Map> || is_sampler<Map> || is_wide_integers<Map>) {
    // Scalar code gains from the fused multiply-add, which comes with AVX2, and from nothing wider.
    run_with<vector_unit::avx2>(unit, [=, &blocks, map = work.map, before = work.first_parameter] {
      map_one_by_one(map, blocks, skipped, before + first, out, n);
    });
  } else {
    const auto* in = reads_input<Map> ? work.in + first : nullptr;
    if constexpr (reads_input<Map>) {
      // The compiler's vector loop tests two arrays for overlap, and leaves any to a scalar loop.
      // Given one pointer twice, it sees that each element depends on itself alone.
      if (in == out) {
        return run_with(
            unit, [=, &blocks, map = work.map] { map_blocks(map, blocks, skipped, out, out, n); });
      }
    }
    run_with(unit, [=, &blocks, map = work.map] { map_blocks(map, blocks, skipped, in, out, n); });
  }
}

}  // namespace

template <class Map>
void run_on_cpu(const job<Map>& work, vector_unit unit) {
  constexpr std::size_t batch_size = blocks_per_batch * Map::per_block;
  // Batches end where the index is a multiple of their size, so none spans a 32-bit carry.
  const std::size_t skipped = work.at.index % batch_size;
  const auto run_numbered = [&](std::size_t batch) {
    std::size_t first = batch == 0 ? 0 : batch * batch_size - skipped;
    const std::size_t end = std::min(work.n, (batch + 1) * batch_size - skipped);
    if constexpr (is_wide_integers<Map>) {
      first += make_wide_integers(unit, {work.at.seed, work.at.stream, work.at.index + first},
                                  work.map.lowest(), work.map.range(),
                                  reinterpret_cast<uint64_t*>(work.out + first), end - first);
      if (first == end) return;
    }
    if constexpr (is_ever_run<Map>) run_batch(work, unit, first, end - first);
  };
  for_each_batch((skipped + work.n + batch_size - 1) / batch_size, std::cref(run_numbered));
}

#define INSTANTIATE(Map, ...) template void run_on_cpu(const job<Map>&, vector_unit);
GPURAND_FOR_EACH_MAP(INSTANTIATE)
#define INSTANTIATE_PER_ELEMENT(D, ...) INSTANTIATE(per_element<D>, )
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE_PER_ELEMENT)

}  // namespace gpurand::detail
