#include <array>
#include <gpurand/philox.hpp>

#include "checker.hpp"

void launch_fill(std::uint64_t seed, std::uint64_t stream, unsigned* out, unsigned n,
                 unsigned blocks, unsigned threads);

namespace course {
namespace {

struct Filled {
  Map map{"out"};
  practice::Counts counts;
  std::string launch;

  Filled(Seed seed, unsigned n, unsigned blocks, unsigned threads)
      : launch(format("n = %u and <<<%u, %u>>>", n, blocks, threads)) {
    const std::uint64_t stream = other_seed(seed);
    for (unsigned i = 0; i < 4 * n; ++i) {
      const unsigned word = gpurand::block_at(seed, stream, i / 4).word(i % 4);
      const std::string name = format("%c of block %u", "xyzw"[i % 4], i / 4);
      if (i < n) map.expect(word, name, i < n - n % 4 ? i / 4 % (blocks * threads) : any_thread);
      map.name(word, name);
    }
    map.record_output<unsigned>([&](unsigned* out) {
      counts = practice::count([&] { launch_fill(seed, stream, out, n, blocks, threads); }, out);
    });
  }
};

Verdict all_right(Seed seed, const std::vector<std::array<unsigned, 3>>& launches) {
  for (const auto& [n, blocks, threads] : launches) {
    const Filled filled(seed, n, blocks, threads);
    if (Verdict words = filled.map.right_values(); !words.passed()) {
      return with(filled.launch, words);
    }
  }
  return verdict(true, "", "");
}

Verdict whole_blocks(Seed seed) {
  return all_right(seed, {{16, 2, 2}, {32, 2, 2}, {1000, 1, 1}, {1000, 20, 96}});
}

// Each thread may compute one Philox block for the tail, whether it needs it or not.
Verdict keeps_the_budget(Seed seed) {
  constexpr unsigned n = 4096;
  const practice::Counts counts = Filled(seed, n, 2, 64).counts;
  const practice::Traffic& stores = counts.stores_to_array;
  return all_of({within_budget(static_cast<double>(counts.philox_blocks), n / 4.0 + 128,
                               "Philox blocks computed by 128 threads for 4,096 words"),
                 within_budget(static_cast<double>(stores.requests), n / 128.0,
                               "stores of a warp for 4,096 words"),
                 stores_coalesce(stores)},
                "");
}

Verdict any_size(Seed seed) {
  return all_right(seed, {{14, 2, 2}, {1, 1, 32}, {1003, 1, 1}, {1001, 20, 96}});
}

}  // namespace

std::vector<Check> checks() {
  return {{"element i holds word i, when n is a multiple of 4", 1, whole_blocks},
          {"four words cost one Philox block and one store", 2, on_practice_gpu(keeps_the_budget)},
          {"a tail of one to three words is written, and no more", 3, any_size}};
}

}  // namespace course
