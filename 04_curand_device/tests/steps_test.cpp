#include <functional>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "application/path_tracer.hpp"
#include "curand_device.hpp"
#include "steps/traps.hpp"
#include "testing/callers.hpp"

using namespace course;
using namespace curand_device;

TYPE_TO_STRING_AS("XORWOW", Xorwow);
TYPE_TO_STRING_AS("MRG32k3a", Mrg32k3a);
TYPE_TO_STRING_AS("Philox", Philox);
#define STATES Xorwow, Mrg32k3a, Philox

namespace {

constexpr std::uint64_t seed = 0x0123456789abcdef;
constexpr std::uint64_t m1 = 4294967087, m2 = 4294944443;  // MRG32k3a's moduli

template <class Step>
std::vector<float> on_cpu(Step&& step, std::size_t n) {
  return next_values(Memory::cpu, step, n);
}

template <class Step>
std::vector<float> on_gpu(Step&& step, std::size_t n, std::size_t offset = 0) {
  return next_values(Memory::gpu, step, n, offset);
}

template <class State>
State state_at(Position at) {
  State state{};
  curand_init(at.seed, at.subsequence, at.offset, &state);
  return state;
}

// Every field and no padding. A double holds each of them exactly.
std::vector<double> fields_of(const std::vector<Xorwow>& states) {
  static_assert(sizeof(Xorwow) == 48, "cuRAND's state has changed: review 5_init_doubling.cu");
  std::vector<double> fields;
  for (const Xorwow& s : states) {
    fields.insert(fields.end(), std::begin(s.v), std::end(s.v));
    fields.insert(fields.end(), {1.0 * s.d, 1.0 * s.boxmuller_flag, 1.0 * s.boxmuller_flag_double,
                                 s.boxmuller_extra, s.boxmuller_extra_double});
  }
  return fields;
}

// In poisoned memory between guards.
template <class Init>
std::vector<double> fields_after(Init init, std::size_t n) {
  return fields_of(
      gpu_output<Xorwow>(n, [&](Xorwow* states, std::size_t) { init(seed, states, n, nullptr); }));
}

// States whose next uniform is the least, or the greatest, that their generator can give.
template <class State>
State state_before_end(bool greatest) {
  State state = state_at<State>({seed, /*subsequence=*/greatest ? 1U : 0U, 0});
  const std::uint32_t word = greatest ? UINT32_MAX : 0;
  if constexpr (std::is_same_v<State, Xorwow>) {
    State ahead = state;
    state.d += word - curand(&ahead);  // d is added to the output
  } else if constexpr (std::is_same_v<State, Philox>) {
    state.output.x = word;
  } else {
    // The output is the first recurrence less the second, from 1 to m1. Make the second give 0,
    // and the first 1403580 * s1[1] mod m1, which is 0 or 1.
    constexpr unsigned inverse = 3747216340;
    static_assert(std::uint64_t{1403580} * inverse % m1 == 1);
    state.s1[0] = state.s2[0] = state.s2[2] = 0;
    state.s1[1] = greatest ? 0 : inverse;
  }
  return state;
}

template <class State>
constexpr float least_uniform = std::is_same_v<State, Mrg32k3a> ? 0x1p-32F : 0x1p-33F;

std::uint64_t mrg_seed(std::uint64_t low, std::uint64_t high) {
  return (high << 32 | low) ^ 0xAAAAAAAA55555555;
}

}  // namespace

TEST_CASE("a Philox state gives the known answer of the C++ standard") {
  CHECK(reference_words<Philox>({20111115, 0, 9999}, 1)[0] == 1955073260);
}

TEST_CASE_TEMPLATE("an offset skips that many draws: ", State, STATES) {
  const auto all = reference_words<State>({seed, 3, 0}, 1010);
  CHECK_PASSES(
      equal_values(reference_words<State>({seed, 3, 1001}, 9), {all.begin() + 1001, all.end()}));
}

TEST_CASE_TEMPLATE("every bit of the seed counts: ", State, STATES) {
  const auto words = reference_words<State>({seed, 0, 0}, 8);
  for (int bit = 0; bit < 64; ++bit) {
    CHECK(reference_words<State>({seed ^ (std::uint64_t{1} << bit), 0, 0}, 8) != words);
  }
}

TEST_CASE_TEMPLATE("stepping between subsequences gives the states of curand_init: ", State,
                   STATES) {
  auto states = reference_states<State>(seed, 5000);
  for (const std::size_t i : {0, 1, 2, 255, 256, 4999}) {
    for (const std::uint32_t word : reference_words<State>({seed, i, 0}, 8)) {
      CHECK(curand(&states[i]) == word);
    }
  }
}

TEST_CASE("element i of a pool comes from subsequence i / 4 mod size, in pieces as in one") {
  constexpr std::size_t size = 3;
  Reference<Xorwow> reference(seed, size, pool_group);
  std::vector<std::uint32_t> words(50);
  reference.next_words(words.data(), 7);
  reference.next_words(words.data() + 7, 43);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Position at{seed, i / 4 % size, i / 4 / size * 4 + i % 4};
    CHECK(words[i] == reference_words<Xorwow>(at, 1)[0]);
  }
}

TEST_CASE("the first words are those of a state per element") {
  std::vector<std::uint32_t> seen(100), expected(100);
  FirstWords first_words(seed);
  first_words.next_words(seen.data(), 33);
  first_words.next_words(seen.data() + 33, 67);
  Reference<Xorwow>(seed, 100, 1).next_words(expected.data(), 100);
  CHECK_PASSES(equal_values(seen, expected));
}

TEST_CASE("threads told apart by subsequence are unbiased, and by seed they are not") {
  std::uint64_t odd_by_subsequence = 0, odd_by_seed = 0;
  for (Xorwow& state : reference_states<Xorwow>(0, 1000)) {
    curand(&state);
    odd_by_subsequence += curand(&state) % 2;
  }
  for (std::uint64_t i = 0; i < 1000; ++i) {
    odd_by_seed += reference_words<Xorwow>({i, 0, 0}, 2)[1] % 2;
  }
  CHECK_PASSES(share_matches(odd_by_subsequence, 1000, 0.5));
  CHECK_REJECTS(share_matches(odd_by_seed, 1000, 0.5));
}

TEST_CASE_TEMPLATE("neighbouring seeds share no run, unlike neighbouring offsets: ", State,
                   STATES) {
  CHECK_PASSES(no_overlap(on_cpu(Reference<State>(7, 1, 1), 10'000),
                          on_cpu(Reference<State>(8, 1, 1), 10'000)));
  CHECK_REJECTS(
      no_overlap(reference_words<State>({0, 0, 7}, 100), reference_words<State>({0, 0, 8}, 100)));
}

TEST_CASE_TEMPLATE("subsequences are disjoint, unlike threads that skip N and draw 2N: ", State,
                   STATES) {
  const auto first = reference_words<State>({seed, 0, 0}, 2000);
  CHECK_PASSES(no_overlap(first, reference_words<State>({seed, 1, 0}, 2000)));
  CHECK_REJECTS(no_overlap(first, reference_words<State>({seed, 0, 1000}, 2000)));
}

TEST_CASE_TEMPLATE("a pool's numbers look uniform, and each fill is new: ", State, STATES) {
  Reference<State> reference(seed, 1000, pool_group);
  const auto first = on_cpu(reference, 100'000), second = on_cpu(reference, 100'000);
  CHECK_PASSES(looks_uniform(first));
  CHECK_PASSES(uncorrelated(first, second));
  CHECK_PASSES(no_overlap(first, second));
}

TEST_CASE("pools of different sizes give different arrays") {
  CHECK_REJECTS(equal_values(on_cpu(Reference<Xorwow>(seed, 160, pool_group), 10'000),
                             on_cpu(Reference<Xorwow>(seed, 348, pool_group), 10'000)));
}

TEST_CASE_TEMPLATE("uniforms lie above 0 and reach 1: ", State, STATES) {
  auto low = state_before_end<State>(false), high = state_before_end<State>(true);
  CHECK(curand_uniform(&low) == least_uniform<State>);
  CHECK(curand_uniform(&high) == 1);
}

TEST_CASE("an ordinary seed reaches a uniform of exactly 1") {
  auto state = state_at<Philox>({1, 0, 77404625});
  const std::vector<float> values{curand_uniform(&state)};
  CHECK_PASSES(in_range(values, above_zero_to_one));
  CHECK_REJECTS(in_range(values, zero_to_below_one));
}

TEST_CASE("an MRG32k3a seed is refused exactly when cuRAND starts a recurrence at zero") {
  const std::vector<std::uint64_t> halves{0, 1, m2 - 1, m2, m1, m1 + 1, UINT32_MAX};
  int degenerate = 0;
  for (const std::uint64_t low : halves) {
    for (const std::uint64_t high : halves) {
      const std::uint64_t candidate = mrg_seed(low, high);
      const auto s = state_at<Mrg32k3a>({candidate, 0, 0});
      if ((s.s1[0] | s.s1[1] | s.s1[2]) == 0 || (s.s2[0] | s.s2[1] | s.s2[2]) == 0) {
        ++degenerate;
        CHECK_THROWS_AS(require_sound_seed<Mrg32k3a>(candidate), std::invalid_argument);
      } else {
        CHECK_NOTHROW(require_sound_seed<Mrg32k3a>(candidate));
      }
      CHECK_NOTHROW(require_sound_seed<Xorwow>(candidate));
    }
  }
  CHECK(degenerate == 7);
}

TEST_CASE("bad arguments are refused before any launch") {
  const std::uint64_t degenerate = mrg_seed(0, 0);
  CHECK_THROWS_AS(init_per_state<Mrg32k3a>(degenerate, nullptr, 1), std::invalid_argument);
  CHECK_THROWS_AS(words_at<Mrg32k3a>({degenerate, 0, 0}, nullptr, 1), std::invalid_argument);
  CHECK_THROWS_AS(Reference<Mrg32k3a>(degenerate, 1, 1), std::invalid_argument);
  CHECK_THROWS_AS(words_at<Mrg32k3a>({seed, std::uint64_t{1} << 51, 0}, nullptr, 1),
                  std::out_of_range);
  CHECK_THROWS_AS(StatePool<Xorwow>(seed, 0), std::invalid_argument);
  CHECK_THROWS_AS(fill_in_place(nullptr, 0, nullptr, 1), std::invalid_argument);
  CHECK_THROWS_AS(fill_local_copy(nullptr, 0, nullptr, 1), std::invalid_argument);
  CHECK_THROWS_AS(on_cpu(Reference<Xorwow>(seed, 0, 1), 1), std::invalid_argument);
  CHECK_THROWS_AS(init_per_state<Xorwow>(seed, nullptr, SIZE_MAX), std::out_of_range);
}

TEST_CASE_TEMPLATE("GPU: a kernel draws the CPU's words at any position: ", State, STATES) {
  for (const Position at :
       {Position{0, 0, 0}, {seed, 5, 3}, {UINT64_MAX, 1ULL << 40, 1ULL << 50}}) {
    const auto words = gpu_output<std::uint32_t>(
        55, [&](std::uint32_t* out, std::size_t n) { words_at<State>(at, out, n); });
    CHECK_PASSES(equal_values(words, reference_words<State>(at, 55)));
  }
}

TEST_CASE("GPU: the set-up kernel writes 100 states from 256 threads, and nothing past them") {
  CHECK_PASSES(equal_values(fields_after(init_per_state<Xorwow>, 100),
                            fields_of(reference_states<Xorwow>(seed, 100))));
}

TEST_CASE("GPU: doubling gives the states of curand_init, field by field") {
  init_doubling(seed, nullptr, 0);
  for (const std::size_t n : {1, 100, 4096, 4097, 8192, 8193, 20'001}) {
    CAPTURE(n);
    CHECK_PASSES(
        equal_values(fields_after(init_doubling, n), fields_after(init_per_state<Xorwow>, n)));
  }
}

TEST_CASE("GPU: a huge set-up of 10^7 states is the same both ways") {
  if (needs_card("sets up 10^7 states in seconds")) return;
  constexpr std::size_t n = 10'000'000;
  CHECK_PASSES(
      equal_values(fields_after(init_doubling, n), fields_after(init_per_state<Xorwow>, n)));
}

TEST_CASE("GPU: a state per element is written back, so a second fill is new") {
  constexpr std::size_t n = 1000;
  StatePerElement step(seed, n);
  Reference<Xorwow> reference(seed, n, 1);
  const OneHistory both_fills;
  const auto first = on_gpu(step, n), second = on_gpu(step, n);
  CHECK_PASSES(uncorrelated(first, second));
  CHECK_PASSES(equal_values(first, on_cpu(reference, n)));
  CHECK_PASSES(equal_values(second, on_cpu(reference, n)));
}

TEST_CASE("GPU: a state per element writes exactly n values, and refuses more than it has") {
  StatePerElement step(seed, 55);
  Reference<Xorwow> reference(seed, 55, 1);
  step.fill(nullptr, 0);
  CHECK_THROWS_AS(step.fill(nullptr, 56), std::out_of_range);
  for (const std::size_t n : {1, 3, 55}) {
    CHECK_PASSES(equal_values(on_gpu(step, n, 1), on_cpu(reference, n)));
  }
  CHECK(StatePerElement(seed, 0).state_bytes() == 0);
}

TEST_CASE("GPU: a state per element works with more blocks than a block may have threads") {
  constexpr std::size_t n = 1024 * threads_per_block + 1;
  CHECK_PASSES(
      equal_values(on_gpu(StatePerElement(seed, n), n), on_cpu(Reference<Xorwow>(seed, n, 1), n)));
}

TEST_CASE("GPU: a state per element works at a huge 10^7 elements") {
  if (needs_card("sets up 10^7 states in seconds")) return;
  constexpr std::size_t n = 10'000'000;
  CHECK_PASSES(
      equal_values(on_gpu(StatePerElement(seed, n), n), on_cpu(Reference<Xorwow>(seed, n, 1), n)));
}

TEST_CASE("GPU: a state in place and a local copy give the same numbers, in turns") {
  constexpr std::size_t count = 300;
  StatePool<Xorwow> pool(seed, count);
  Reference<Xorwow> reference(seed, count, 1);
  for (const std::size_t n : {1, 3, 55, 300, 10'001}) {
    for (const auto fill : {fill_in_place, fill_local_copy}) {
      const auto values = gpu_output<float>(
          n, [&](float* out, std::size_t) { fill(pool.states(), count, out, n, nullptr); }, 1);
      CHECK_PASSES(equal_values(values, on_cpu(reference, n)));
    }
  }
}

TEST_CASE_TEMPLATE("GPU: a pool equals the CPU fill after fill, at any size and pointer: ", State,
                   STATES) {
  for (const std::size_t size : {1, 100, 257}) {
    StatePool<State> pool(seed, size);
    Reference<State> reference(seed, size, pool_group);
    pool.fill(nullptr, 0);
    for (const std::size_t n : {1, 2, 3, 4, 55, 400, 1029, 10'002}) {
      for (const std::size_t offset : {0, 1, 2}) {
        INFO("size ", size, ", n ", n, ", offset ", offset);
        CHECK_PASSES(equal_values(on_gpu(pool, n, offset), on_cpu(reference, n)));
      }
    }
    CHECK(pool.state_bytes() == size * sizeof(State));
  }
}

TEST_CASE("GPU: a pool sized from the card fills the caller's CUDA stream") {
  const CudaStream cuda_stream;
  const std::size_t size = pool_size_for_card();
  CHECK(size % gpu().properties.multiProcessorCount == 0);
  std::vector<float> values(5 * size + 1);
  const DeviceArray<float> out(values);
  StatePool<Philox> pool(seed, size);
  pool.fill(out.data(), out.size(), cuda_stream);
  CUDA_CHECK(
      cudaMemcpyAsync(values.data(), out.data(), out.bytes(), cudaMemcpyDeviceToHost, cuda_stream));
  CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
  CHECK_PASSES(
      equal_values(values, on_cpu(Reference<Philox>(seed, size, pool_group), values.size())));
}

TEST_CASE("GPU: fills in several CUDA streams give what they give in one") {
  constexpr std::size_t n = 1000;
  CHECK_PASSES(keeps_order_of_fills(n, [] { return StatePerElement(seed, n); }));
  CHECK_PASSES(keeps_order_of_fills(n, [] { return StatePool<Xorwow>(seed, 100); }));
  CHECK_PASSES(keeps_order_of_fills(n, [] { return StatePool<Mrg32k3a>(seed, 100); }));
  CHECK_PASSES(keeps_order_of_fills(n, [] { return StatePool<Philox>(seed, 100); }));
}

TEST_CASE("GPU: a caller's failed allocation fails none of the steps") {
  constexpr std::size_t n = 5000;  // enough for a round of doubling
  StatePerElement per_element(seed, n);
  StatePool<Xorwow> pool(seed, n);
  const DeviceArray<float> out(n);
  const DeviceArray<std::uint32_t> words(1);
  const std::function<void()> calls[] = {
      [&] { words_at<Xorwow>({seed, 0, 0}, words.data(), 1); },
      [&] { init_per_state(seed, pool.states(), n); },
      [&] { init_doubling(seed, pool.states(), n); },
      [&] { per_element.fill(out.data(), n); },
      [&] { pool.fill(out.data(), n); },
      [&] { fill_in_place(pool.states(), n, out.data(), n); },
      [&] { fill_local_copy(pool.states(), n, out.data(), n); },
      [&] { render_on_gpu(seed, Seeding::subsequence_per_pixel, {4, 4, 1}); },
      [&] { probe_on_gpu(seed, Seeding::subsequence_per_pixel, 1); }};
  for (const auto& call : calls) {
    fail_an_allocation();
    CHECK_NOTHROW(call());
  }
  CHECK_PASSES(in_range(out.to_host(), above_zero_to_one));
}

TEST_CASE_TEMPLATE("GPU: a pool's uniforms reach both ends of their interval: ", State, STATES) {
  const State ends[] = {state_before_end<State>(false), state_before_end<State>(true)};
  StatePool<State> pool(seed, 2);
  CUDA_CHECK(cudaMemcpy(pool.states(), ends, sizeof ends, cudaMemcpyHostToDevice));
  const auto values = on_gpu(pool, 2 * pool_group);
  CHECK(values[0] == least_uniform<State>);
  CHECK(values[pool_group] == 1);
}

TEST_CASE("GPU: the thread's number is sound as a subsequence, and not as a seed or an offset") {
  constexpr unsigned threads = 300, words = 4;  // the last block has threads to spare
  const auto draws_from = [](ToldApart how, Position step) {
    std::vector<std::uint32_t> expected;
    for (unsigned t = 0; t < threads; ++t) {
      const auto own =
          reference_words<Xorwow>({t * step.seed, t * step.subsequence, t * step.offset}, words);
      expected.insert(expected.end(), own.begin(), own.end());
    }
    return equal_values(words_of_threads(how, threads, words), expected);
  };
  CHECK_PASSES(draws_from(ToldApart::by_subsequence, {0, 1, 0}));
  CHECK_PASSES(no_findings());
  CHECK_PASSES(draws_from(ToldApart::by_seed, {1, 0, 0}));
  CHECK_FINDS("seeding");
  CHECK_PASSES(draws_from(ToldApart::by_offset, {0, 0, 1}));
  CHECK_FINDS("repeat");
}

TEST_CASE("GPU: without the write-back, a second launch repeats the first") {
  constexpr std::size_t n = 300;
  StatePool<Xorwow> pool(seed, n);
  const auto expected = on_cpu(Reference<Xorwow>(seed, n, 1), n);
  const OneHistory both_launches;
  CHECK_PASSES(equal_values(draw_without_write_back(pool.states(), n), expected));
  CHECK_PASSES(no_findings());
  CHECK_PASSES(equal_values(draw_without_write_back(pool.states(), n), expected));
  CHECK_FINDS("repeat");
}

TEST_CASE("GPU: a huge fill from a pool goes on past element 2^32") {
  if (needs_card("has room for 2^32 floats")) return;
  constexpr std::size_t size = 100'000, tail = 16, n = (std::size_t{1} << 32) + tail / 2;
  if (skips_for_gpu_memory(n * sizeof(float))) return;
  const DeviceArray<float> out(n);
  std::vector<float> seen(tail), expected;
  CUDA_CHECK(cudaMemset(out.data() + n - tail, poison_byte, tail * sizeof(float)));
  StatePool<Xorwow>(seed, size).fill(out.data(), n);
  CUDA_CHECK(
      cudaMemcpy(seen.data(), out.data() + n - tail, tail * sizeof(float), cudaMemcpyDeviceToHost));
  for (std::size_t i = n - tail; i < n; ++i) {
    auto state = state_at<Xorwow>({seed, i / 4 % size, i / 4 / size * 4 + i % 4});
    expected.push_back(curand_uniform(&state));
  }
  CHECK_PASSES(equal_values(seen, expected));
}
