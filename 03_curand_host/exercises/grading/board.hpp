// For the two puzzles about sums: darts from cuRAND's host API, and each block's count of hits.
#pragma once

#include "../darts.hpp"
#include "checker.hpp"
#include "cuda_check.hpp"

void launch_count(const float2* darts, unsigned n, unsigned* hits);

namespace course {

// What `hits` holds before the launch. Poison shows on a card that nobody wrote there, but to a
// learner who adds to it, it would look like -1.
enum class Start { zero, rubbish, poison };

struct Board {
  Map map{"hits"};

  Board(Seed seed, std::size_t n, Start start) {
    const GuardedBuffer<float2> darts(Memory::gpu, n);
    darts.call_it("darts");
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    CUDA_CHECK(curandGenerateUniform(generator, &darts.data()->x, 2 * n));
    const std::vector<float2> thrown = darts.values();
    CUDA_CHECK(curandDestroyGenerator(generator));

    std::vector<unsigned> expected((n + block_size - 1) / block_size);
    for (std::size_t i = 0; i < n; ++i) expected[i / block_size] += is_hit(thrown[i]);
    for (const unsigned count : expected) map.expect(count);

    const GuardedArray<unsigned> hits(
        std::vector<unsigned>(expected.size(), start == Start::zero ? 0 : 1000000));
    if (start == Start::poison) hits.poison();
    map.record(hits, [&] { launch_count(darts.data(), static_cast<unsigned>(n), hits.data()); });
  }

  double for_each_block(std::uint64_t count) const {
    return static_cast<double>(count) / static_cast<double>(map.size());
  }

  // A warp loads its darts at once, or their x and then their y.
  Verdict reads_darts_once() const {
    const double each = for_each_block(map.counts().loads.requests) * threads_per_warp / block_size;
    return verdict(each <= 2, format("that a warp loads from global memory %g times", each),
                   "once or twice, for its threads' own darts");
  }

  void tell_of_pi(std::size_t n) const {
    double hits = 0;
    for (std::size_t block = 0; block < map.size(); ++block) {
      hits += map.yours(block).value.value_or(0);
    }
    const double share = hits / static_cast<double>(n);
    remark(format("      Your %s darts give pi = %.3f +- %.3f", format_count(n).c_str(), 4 * share,
                  4 * std::sqrt(share * (1 - share) / static_cast<double>(n))));
  }
};

// The last block is not full.
inline Verdict any_number_of_darts(Seed seed, Start start) {
  return for_each("n", {1000, 1, 20011}, [&](std::size_t n) {
    const Board board(seed, n, start);
    Verdict result = board.map.right_values();
    if (result.passed() && n > 10000) board.tell_of_pi(n);
    return result;
  });
}

}  // namespace course
