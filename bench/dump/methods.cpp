#include <cstdlib>
#include <memory>

#include "curand_device.hpp"
#include "curand_host.hpp"
#include "gpurand/detail/jumping_engine.hpp"
#include "gpurand/fill.hpp"
#include "gpurand/quick_engine.hpp"
#include "mtgp_shared.hpp"
#include "sources.hpp"
#include "steps/minstd.hpp"

namespace dump {
namespace {

// A pool's numbers depend on its size. These are the benchmark's pools on an H100 or H200.
constexpr std::size_t multiprocessors = 132;
// So do the warp counter's on its grid. This is the benchmark's largest.
constexpr std::uint64_t grid_threads = std::uint64_t{8192} * 256;

template <class Reference>
Words words_of(Reference reference) {
  return [reference](std::uint32_t* out, std::size_t n) mutable { reference.next_words(out, n); };
}

Words c_rand(std::uint64_t seed) {
  std::srand(static_cast<unsigned>(seed));
  return one_by_one([] { return static_cast<std::uint32_t>(std::rand()); });
}

Words minstd(std::uint64_t seed) {
  using namespace thrust_counting;
  return one_by_one(
      [word = engine_seed(seed)]() mutable { return word = multiply(word, multiplier); });
}

Source host_api(const std::string& name) {
  return {"curand_" + name, "cuRAND's host API in default ordering", [name](std::uint64_t seed) {
            using namespace curand_host;
            const auto generator = std::make_shared<Generator>(kind_named(name), seed, Place::cpu);
            return [generator](std::uint32_t* out, std::size_t n) { generator->bits(out, n); };
          }};
}

Words state_per_element(std::uint64_t seed) { return words_of(curand_device::FirstWords(seed)); }

template <class State, unsigned Group = curand_device::pool_group>
Words pool(std::uint64_t seed) {
  const std::size_t size = multiprocessors * curand_device::states_to_fill<State>;
  return words_of(curand_device::Reference<State>(seed, size, Group));
}

Words mtgp(std::uint64_t seed) { return words_of(mtgp_shared::Reference(seed)); }

Words philox(std::uint64_t seed) {
  return [at = gpurand::position{seed}](std::uint32_t* out, std::size_t n) mutable {
    gpurand::fill(at, gpurand::bits32(), out, n, gpurand::cpu());
    at.index += n;
  };
}

Words warp_counter(std::uint64_t seed) {
  return one_by_one([seed, i = std::uint64_t{0}]() mutable {
    const std::uint64_t thread = i % grid_threads, draw = i / grid_threads;
    ++i;
    return gpurand::value_at({seed, 0, thread << 32 | draw}, gpurand::bits32());
  });
}

// Items 0 to Items - 1 take turns, with a word each.
template <std::size_t Items>
Words quick_engines(std::uint64_t seed) {
  std::vector<gpurand::quick_engine> engines(Items);
  for (std::size_t item = 0; item < Items; ++item) engines[item] = {seed, 0, item};
  return one_by_one([engines, i = std::size_t{0}]() mutable { return engines[i++ % Items](); });
}

Words first_quick_words(std::uint64_t seed) {
  return one_by_one([seed, item = std::uint64_t{0}]() mutable {
    return gpurand::quick_engine(seed, 0, item++)();
  });
}

// This program has NVIDIA's curand_kernel.h, so it makes the engine of the stand-in's curandState.
gpurand::detail::jumping_engine jumping_state(std::uint64_t seed, std::uint64_t subsequence) {
  gpurand::detail::jumping_engine state;
  state.start(seed ^ gpurand::detail::xorwow_key_tweak, subsequence, 0);
  return state;
}

template <std::size_t Subsequences>
Words jumping_states(std::uint64_t seed) {
  std::vector<gpurand::detail::jumping_engine> states(Subsequences);
  for (std::size_t i = 0; i < Subsequences; ++i) states[i] = jumping_state(seed, i);
  return one_by_one(
      [states, i = std::size_t{0}]() mutable { return states[i++ % Subsequences](); });
}

Words first_jumping_words(std::uint64_t seed) {
  return one_by_one([seed, subsequence = std::uint64_t{0}]() mutable {
    return jumping_state(seed, subsequence++)();
  });
}

Source also_named(Source source, std::vector<std::string> names) {
  source.other_names = std::move(names);
  return source;
}

}  // namespace

std::vector<Source> methods() {
  using namespace curand_device;
  return {
      {"cpu_rand", "the C library's rand()", c_rand, 31},
      also_named({"minstd", "Thrust's default engine", minstd, 31, thrust_counting::period},
                 {"cpu_engine", "cpu_openmp", "cpu_copy_pageable", "cpu_copy_pinned",
                  "thrust_discard", "thrust_chunk", "thrust_leapfrog"}),
      also_named(host_api("xorwow"), {"per_call_xorwow"}),
      host_api("mrg32k3a"),
      host_api("mtgp32"),
      host_api("mt19937"),
      also_named(host_api("philox"), {"per_call_philox", "cpu_curand_philox"}),
      {"state_per_element", "the first word of each XORWOW subsequence", state_per_element},
      also_named({"state_local_copy", "33,792 XORWOW states, a word from each", pool<Xorwow, 1>},
                 {"state_in_place"}),
      {"state_pool", "33,792 XORWOW states, four words from each", pool<Xorwow>},
      {"state_pool_mrg32k3a", "135,168 MRG32k3a states, four words from each", pool<Mrg32k3a>},
      {"state_pool_philox", "135,168 Philox states, four words from each", pool<Philox>},
      also_named({"mtgp_shared", "200 MTGP32 states, 256 words from each", mtgp},
                 {"mtgp_global", "mtgp_tuned"}),
      {"philox_warp_counter", "a Philox word from each of 2,097,152 threads", warp_counter},
      also_named({"philox", "the library's stream 0", philox},
                 {"philox_per_element", "philox_four_at_once", "philox_c", "cpu_philox",
                  "cpu_philox_openmp"}),
      {"quick_engine", "the quick engine of item 0", quick_engines<1>},
      {"quick_engine_side_by_side", "1,024 quick engines, a word from each", quick_engines<1024>},
      {"quick_engine_first_words", "the first word of each item's quick engine", first_quick_words},
      {"jumping_state", "the stand-in's curandState of subsequence 0", jumping_states<1>},
      {"jumping_state_side_by_side", "1,024 such states, a word from each", jumping_states<1024>},
      {"jumping_state_first_words", "the first word of each subsequence", first_jumping_words},
  };
}

}  // namespace dump
