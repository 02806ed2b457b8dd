// The shortcuts of the GPU's Poisson and binomial fills must end every try as the sampler does.
// Random words hardly ever land where a rounding could matter, so those places are also sought out.
#include <algorithm>
#include <functional>

#include "first_word_where.hpp"
#include "gpu/counts.cuh"
#include "testing/testing.hpp"
#include "values_at.hpp"

using namespace course;
using namespace gpurand;
using namespace gpurand::detail;

namespace {

// Both sides of each choice of method, and the ends of each method's range.
template <class Check>
void for_each_law(Check check) {
  for (const double mean : {0.0, 1e-300, 1e-6, 0.5, 3.0, 9.999, 10.0, 10.555, 77.7, 2e3, 1.03e5}) {
    CAPTURE(mean);
    check(poisson<>(mean));
  }
  // clang-format off
  const std::pair<uint32_t, double> binomials[] = {
      {0, 0.5}, {1, 0.5}, {3, 0.9}, {7, 1}, {100, 0.3}, {95, 0.5}, {96, 0.5}, {1000, 0.952},
      {400'000, 0.5}, {4'000'000'000, 1.19e-8}, {4'000'000'000, 1.21e-8}, {4'000'000'000, 0.99999}};
  // clang-format on
  for (const auto& given : binomials) {
    INFO(given.first, " trials at ", given.second);
    check(binomial<>(given.first, given.second));
  }
}

template <class Law>
uint32_t exact_try(block words, const Law& law, double total, uint32_t last) {
  const uint32_t count = search_from(standard_uniform(words), law, total, last);
  return count <= last ? count : no_count;
}

template <class Law>
uint32_t exact_try(block words, const Law& law, const hat& h) {
  double k = 0;
  return try_under_hat(words, law, h, k) ? static_cast<uint32_t>(k) : no_count;
}

// Both ends of the uniform, and both sides of every place where a search's count rises.
template <class Law>
std::vector<block> close_calls(const Law& law, double total, uint32_t last) {
  std::vector<block> calls;
  for (uint32_t k = 0; k <= last + 1; ++k) {
    const auto reaches_k = [&](uint64_t u) {
      return exact_try(words_of(u), law, total, last) >= k;
    };
    for (const uint64_t u : around(first_word_where(reaches_k))) calls.push_back(words_of(u));
  }
  return calls;
}

// The same for a rejection's candidate, and for the ends of its squeeze. At each such u, v lies at
// its ends, and on both sides of the verdict.
template <class Law>
std::vector<block> close_calls(const Law& law, const hat& h) {
  std::vector<uint64_t> edges{0, static_cast<uint64_t>(0.07 * 0x1p64), uint64_t{1} << 63,
                              static_cast<uint64_t>(0.93 * 0x1p64)};
  const int reach = static_cast<int>(rejection_shortcut<Law>(law, h).size() / 2);
  for (int cell = -reach - 2; cell <= reach + 2; ++cell) {
    if (std::abs(cell) < reach - 2 && cell % (reach / 32 + 1) != 0) continue;  // of a large table
    edges.push_back(first_word_where([&](uint64_t u) {
      double k = 0;
      try_under_hat(words_of(u), law, h, k);
      return k >= std::floor(h.c) + cell;
    }));
  }

  std::vector<block> calls;
  for (const uint64_t edge : edges) {
    for (const uint64_t u : around(edge)) {
      const uint32_t v = high(first_word_where(
          [&](uint64_t word) { return exact_try(words_of(u, high(word)), law, h) == no_count; }));
      for (const uint32_t near : {0u, v - 1, v, v - v / 200'000, v + v / 200'000, UINT32_MAX}) {
        calls.push_back(words_of(u, near));
      }
    }
  }
  return calls;
}

template <class Shortcut>
__global__ void try_each(const Shortcut shortcut, const block* calls, uint32_t* out, unsigned n) {
  __shared__ typename Shortcut::entry_type table[Shortcut::capacity];
  tabulate(shortcut, table);
  for (unsigned i = threadIdx.x; i < n; i += blockDim.x) {
    GivenWords words(calls[i]);
    out[i] = shortcut.try_once(words, table);
  }
}

template <class Shortcut>
std::vector<uint32_t> tried(const Shortcut& shortcut, const std::vector<block>& calls) {
  const GuardedBuffer<block> on_card(Memory::gpu, calls);
  return gpu_output<uint32_t>(calls.size(), [&](uint32_t* out, std::size_t n) {
    try_each<<<1, plain_threads>>>(shortcut, on_card.data(), out, low(n));
  });
}

// Whether or not the table would repay so few elements.
template <class Counts>
std::vector<uint32_t> by_shortcut(position at, const Counts& counts, std::size_t size) {
  return gpu_output<uint32_t>(size, [&](uint32_t* out, std::size_t n) {
    counts.with_method([&](const auto&... method) {
      launch_shortcut(job<Counts>{at, counts, nullptr, out, n}, shortcut_for(method...),
                      expanded_stream(seed_for<Counts>(at.seed), at.stream), cudaStreamLegacy);
    });
  });
}

template <class Counts>
void check_fill(const Counts& counts, std::size_t size, bool is_tuned) {
  using T = typename Counts::value_type;
  const position at{5, 6, 7};
  const auto fill_array = [&](T* out, std::size_t n) {
    if (!practice::active) return fill(at, counts, out, n, gpurand::gpu());
    // Of the two kernels, only the tuned one gives a thread several elements at this size.
    CHECK((practice::count([&] { fill(at, counts, out, n, gpurand::gpu()); }).threads < n) ==
          is_tuned);
  };
  CHECK_PASSES(equal_values(gpu_output<T>(size, fill_array), values_at(at, counts, size)));
}

}  // namespace

TEST_CASE("GPU: a shortcut ends a try as the sampler does, even at the closest calls") {
  for_each_law([](const auto& counts) {
    counts.with_method([](const auto&... method) {
      const auto shortcut = shortcut_for(method...);
      REQUIRE(shortcut.size() <= shortcut.capacity);
      const std::vector<block> calls = close_calls(method...);
      std::vector<uint32_t> expected(calls.size());
      for (std::size_t i = 0; i < calls.size(); ++i) expected[i] = exact_try(calls[i], method...);
      CHECK_PASSES(equal_values(tried(shortcut, calls), expected));
    });
  });
}

TEST_CASE("GPU: the tuned fill of counts gives value_at's values at any mean") {
  const std::size_t n = practice::active ? 2'003 : 1'000'003;
  uint64_t stream = 0;
  for_each_law([&](const auto& counts) {
    const position at{5, ++stream, (uint64_t{1} << 32) - 33};  // a carry ends the first launch
    CHECK_PASSES(equal_values(by_shortcut(at, counts, n), values_at(at, counts, n)));
  });
}

TEST_CASE("GPU: a fill of counts takes a shortcut where its table fits and repays") {
  check_fill(poisson<int64_t>(10), 400'009, true);
  check_fill(binomial<>(100, 0.7), 300'007, true);
  check_fill(poisson<>(10), 1000, false);
  const poisson_law huge{1.1e5};
  CHECK_FALSE(shortcut_for(huge, huge.make_hat()).repays(SIZE_MAX));
}
