// Generators, orderings, seeds and offsets.
#include <curand_kernel.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "testing_places.hpp"

using namespace course;
using namespace curand_host;

// The linker sends the steps' calls of curandGenerateSeeds here, so that set-ups can be counted.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
static int setups = 0;
extern "C" curandStatus_t __real_curandGenerateSeeds(curandGenerator_t handle);
extern "C" curandStatus_t __wrap_curandGenerateSeeds(curandGenerator_t handle) {
  ++setups;
  return __real_curandGenerateSeeds(handle);
}
// NOLINTEND(bugprone-reserved-identifier)

static_assert(!std::is_copy_constructible_v<Generator> && std::is_move_assignable_v<Generator>);

namespace {

void check_listed_kinds(Place place) {
  const auto& kinds = pseudorandom_kinds();
  for (const curandRngType_t type :
       {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32,
        CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
    curandGenerator_t handle = nullptr;
    CUDA_CHECK(
        (place == Place::gpu ? curandCreateGenerator : curandCreateGeneratorHost)(&handle, type));
    for (const curandOrdering_t ordering :
         {CURAND_ORDERING_PSEUDO_BEST, CURAND_ORDERING_PSEUDO_DEFAULT,
          CURAND_ORDERING_PSEUDO_SEEDED, CURAND_ORDERING_PSEUDO_LEGACY,
          CURAND_ORDERING_PSEUDO_DYNAMIC}) {
      INFO("type ", type, ", ordering ", ordering);
      // The practice GPU ends a program that asks for an ordering which is tuned to a card.
      if (practice::active && place == Place::gpu && Kind{"", type, ordering}.gpu_only()) continue;
      const bool listed = std::any_of(kinds.begin(), kinds.end(), [&](const Kind& kind) {
        return kind.type == type && kind.ordering == ordering &&
               (place == Place::gpu || !kind.gpu_only());
      });
      CHECK(listed == (curandSetGeneratorOrdering(handle, ordering) == CURAND_STATUS_SUCCESS));
    }
    CUDA_CHECK(curandDestroyGenerator(handle));
  }
}

void check_uniform_and_fresh(Place place) {
  for (const Kind& kind : quick_kinds(place)) {
    INFO(std::string(kind.name));
    Generator generator(kind, 1234, place);
    const auto first = uniforms(generator, 20001), second = uniforms(generator, 20001);
    const auto doubles = uniforms<double>(generator, 20001);
    CHECK_PASSES(in_range(first, above_zero_to_one));
    CHECK_PASSES(in_range(doubles, above_zero_to_one));
    CHECK_PASSES(no_overlap(first, second));
    if (kind.ordering == CURAND_ORDERING_PSEUDO_SEEDED) continue;  // promises less
    CHECK_PASSES(looks_uniform(first));
    CHECK_PASSES(looks_uniform(doubles));
    CHECK_PASSES(uncorrelated(first, second));
  }
}

void check_offsets(Place place) {
  constexpr std::size_t offset = 5001, n = 1000;
  for (const Kind& kind : quick_kinds(place)) {
    INFO(std::string(kind.name));
    if (!kind.has_offset()) {
      CHECK_THROWS_AS(Generator(kind, 1234, place, offset), std::invalid_argument);
      continue;
    }
    Generator from_start(kind, 1234, place), from_offset(kind, 1234, place, offset);
    CHECK_PASSES(
        equal_values(words(from_offset, n), slice(words(from_start, offset + n), offset, n)));
  }
}

// Far enough that every one of cuRAND's threads has had several turns.
void check_generator_per_call(Place place) {
  constexpr std::size_t n = 300'000;
  for (const Kind& kind : quick_kinds(place)) {
    INFO(std::string(kind.name));
    if (!kind.has_offset()) continue;
    Generator kept(kind, 1234, place);
    GeneratorPerCall rebuilt(kind, 1234, place);
    for (int call = 0; call < 3; ++call) {
      CHECK_PASSES(equal_values(next_values(memory_at(place), rebuilt, n), uniforms(kept, n)));
    }
  }
}

void check_origins(Place place) {
  constexpr std::uint64_t seed = 0x123456789abcdef;
  for (const std::string name : {"xorwow", "mrg32k3a", "mtgp32", "philox"}) {
    CAPTURE(name);
    const Kind kind = kind_named(name);
    Generator generator(kind, seed, place);
    const auto all = words(generator, 600000);
    std::vector<std::uint32_t> seen, expected;
    for (const std::size_t index :
         {0, 1, 3, 4, 255, 256, 4095, 4096, 49151, 49152, 81919, 81920, 262143, 262144, 599999}) {
      seen.push_back(all[index]);
      expected.push_back(reference_word(kind, seed, index));
    }
    CHECK_PASSES(equal_values(seen, expected));
  }
}

void check_end_points(Place place) {
  // In subsequence 0 of Philox with seed 1, these two draws have 24 top bits of ones and of zeros.
  const auto uniform_at = [&](std::uint64_t draw) {
    const Kind kind = kind_named("philox");
    const std::uint64_t index = draw / 4 * (4 * 65536) + draw % 4;
    REQUIRE(origin_of(kind, index).offset == draw);
    Generator generator(kind, 1, place, index);
    return uniforms(generator, 1);
  };
  const auto top = uniform_at(77404625), bottom = uniform_at(41841907);
  CHECK(top[0] == 1);
  CHECK_PASSES(in_range(top, above_zero_to_one));
  CHECK_REJECTS(in_range(top, zero_to_below_one));
  CHECK(bottom[0] > 0);
  CHECK(bottom[0] < 0x1p-24f);

  // The first Sobol word is 0, and even that does not give 0.
  Generator sobol = Generator::sobol(kind_named("sobol32"), 1, place);
  CHECK(uniforms(sobol, 1)[0] == 0x1p-33f);
}

void check_set_up_count(Place place) {
  constexpr std::size_t calls = 1000, rebuilt_calls = 5, part = 12;
  const Kind kind = kind_named("xorwow");
  Generator whole(kind, 1234, place);
  const auto expected = uniforms(whole, calls * part);
  const auto in_parts = [&](auto&& step, std::size_t parts) {
    return output<float>(memory_at(place), parts * part, [&](float* out, std::size_t) {
      for (std::size_t i = 0; i < parts; ++i) step.fill(out + i * part, part);
    });
  };

  setups = 0;
  CHECK_PASSES(equal_values(in_parts(Generator(kind, 1234, place), calls), expected));
  CHECK(setups == 1);

  setups = 0;
  CHECK_PASSES(equal_values(in_parts(GeneratorPerCall(kind, 1234, place), rebuilt_calls),
                            slice(expected, 0, rebuilt_calls * part)));
  CHECK(setups == rebuilt_calls);
}

void check_seeds(Place place) {
  constexpr std::uint64_t seed = 1234;
  const auto first_words = [&](const Kind& kind, std::uint64_t its_seed) {
    Generator generator(kind, its_seed, place);
    return words(generator, 20000);
  };
  for (const std::string name : {"xorwow", "mrg32k3a_legacy", "mtgp32", "philox"}) {
    CAPTURE(name);
    const Kind kind = kind_named(name);
    const auto own = first_words(kind, seed);
    CHECK_PASSES(no_overlap(own, first_words(kind, seed + 1)));
    CHECK_PASSES(no_overlap(own, first_words(kind, seed + (1ULL << 63))));
    // MTGP32 folds the seed's halves into one.
    CHECK((own == first_words(kind, seed ^ 0x100000001)) == (name == "mtgp32"));
  }
  Generator at_seed(kind_named("xorwow"), 0, place, seed);
  Generator at_next(kind_named("xorwow"), 0, place, seed + 1);
  CHECK_REJECTS(no_overlap(words(at_seed, 20000), words(at_next, 20000)));
}

void check_gpu_equals_cpu(const Kind& kind) {
  INFO(std::string(kind.name));
  Generator gpu(kind, 1234), cpu(kind, 1234, Place::cpu);
  CHECK_PASSES(equal_values(words(gpu, 300001), words(cpu, 300001)));
  CHECK_PASSES(equal_values(uniforms(gpu, 300001), uniforms(cpu, 300001)));
}

void check_end_of_fill(std::size_t head) {
  constexpr std::size_t tail = 1001, small_call = std::size_t{1} << 27;
  const DeviceArray<float> out(head + tail + 1);
  for (const std::string name : {"xorwow", "mrg32k3a", "mtgp32", "mt19937", "philox"}) {
    CAPTURE(name);
    Generator in_parts(kind_named(name), 1234);
    for (std::size_t done = 0; done < head; done += small_call)
      in_parts.fill(out.data(), small_call);
    const auto expected = uniforms(in_parts, tail);

    for (float* start : {out.data(), out.data() + 1}) {
      CUDA_CHECK(cudaMemset(start + head, poison_byte, tail * sizeof(float)));
      Generator at_once(kind_named(name), 1234);
      at_once.fill(start, head + tail);
      std::vector<float> seen(tail);
      CUDA_CHECK(
          cudaMemcpy(seen.data(), start + head, tail * sizeof(float), cudaMemcpyDeviceToHost));
      CHECK_PASSES(equal_values(seen, expected));
    }
  }
}

}  // namespace

TEST_ON_BOTH("the listed orderings are exactly those that cuRAND accepts", check_listed_kinds)
TEST_ON_BOTH("values look uniform, and a second call is fresh", check_uniform_and_fresh)
TEST_ON_BOTH("an offset skips that many words, or is refused", check_offsets)
TEST_ON_BOTH("a generator per call equals a kept one over huge fills", check_generator_per_call)
TEST_ON_BOTH("each word comes from the stated subsequence", check_origins)
TEST_ON_BOTH("a uniform can be 1 and cannot be 0", check_end_points)
TEST_ON_BOTH("a kept generator sets up once for 1000 small calls", check_set_up_count)
TEST_ON_BOTH("seeds match at no lag, unlike a seed used as an offset", check_seeds)

TEST_CASE("GPU: words and uniforms equal the host generator's") {
  for (const Kind& kind : quick_kinds(Place::gpu)) {
    if (!kind.gpu_only() && kind.type != CURAND_RNG_PSEUDO_MT19937) check_gpu_equals_cpu(kind);
  }
}

TEST_CASE("GPU: MT19937 equals the host generator, whose set-up is huge") {
  if (needs_card("starts MT19937 quickly")) return;
  check_gpu_equals_cpu(kind_named("mt19937"));
}

TEST_CASE("GPU: MT19937 counts the low 32 bits of the seed") {
  if (needs_card("starts MT19937 quickly")) return;
  const Kind kind = kind_named("mt19937");
  Generator own(kind, 1234), twin(kind, 1234 + (1ULL << 32)), other(kind, 1234 + (1ULL << 31));
  const auto expected = words(own, 1000);
  CHECK_PASSES(equal_values(words(twin, 1000), expected));
  CHECK_PASSES(no_overlap(words(other, 1000), expected));
}

TEST_CASE("GPU: a fill of more than one piece ends with the values that smaller calls reach") {
  if (needs_card("has room for 2^28 values")) return;
  check_end_of_fill(std::size_t{1} << 28);
}

TEST_CASE("GPU: a huge fill ends with the values that smaller calls reach") {
  if (needs_card("has room for 2^32 values")) return;
  constexpr std::size_t head = std::size_t{1} << 32;
  if (skips_for_gpu_memory((head + (1 << 28)) * sizeof(float))) return;  // with the scratch buffer
  check_end_of_fill(head);
}

TEST_CASE("a seed is refused exactly when it leaves a recurrence of MRG32k3a at zero") {
  const std::uint64_t halves[] = {0, 1, 4294944443, 4294944444, 4294967087, 0xffffffff};
  int refused = 0;
  for (const std::uint64_t high : halves) {
    for (const std::uint64_t low : halves) {
      const std::uint64_t seed = (high << 32 | low) ^ 0xAAAAAAAA55555555;
      CAPTURE(seed);
      curandStateMRG32k3a_t state;
      curand_init(seed, 0, 0, &state);
      const auto all_zero = [](const auto& s) { return s[0] == 0 && s[1] == 0 && s[2] == 0; };
      if (all_zero(state.s1) || all_zero(state.s2)) {
        ++refused;
        CHECK_THROWS_AS(Generator(kind_named("mrg32k3a"), seed, Place::cpu), std::invalid_argument);
      } else {
        CHECK_NOTHROW(require_sound_seed(kind_named("mrg32k3a"), seed));
      }
      CHECK_NOTHROW(require_sound_seed(kind_named("xorwow"), seed));
    }
  }
  CHECK(refused == 7);
}

TEST_CASE("what a kind cannot do is refused") {
  using std::invalid_argument;
  CHECK_THROWS_AS(kind_named("xorshift"), invalid_argument);
  CHECK_THROWS_AS(Generator(kind_named("xorwow_dynamic"), 1, Place::cpu), invalid_argument);
  CHECK_THROWS_AS(Generator(kind_named("mt19937"), 1, Place::cpu, 1), invalid_argument);
  CHECK_THROWS_AS(Generator(kind_named("sobol32"), 1, Place::cpu), invalid_argument);
  CHECK_THROWS_AS(GeneratorPerCall(kind_named("mtgp32"), 1, Place::cpu), invalid_argument);
  CHECK_THROWS_AS(GeneratorPerCall(kind_named("philox_dynamic"), 1), invalid_argument);
  CHECK_THROWS_AS(Generator(kind_named("philox_dynamic"), 1, Place::gpu, 1), invalid_argument);
  CHECK_THROWS_AS(origin_of(kind_named("xorwow_dynamic"), 0), invalid_argument);
}

TEST_CASE(
    "an offset resumes a run of words and uniform floats, but not one of normals or doubles") {
  constexpr std::size_t drawn = 20000, n = 10000;
  const auto xorwow_at = [](std::uint64_t offset) {
    return Generator(kind_named("xorwow"), 1234, Place::cpu, offset);
  };
  const auto resumes = [&](auto draw, std::uint64_t offset) {
    Generator kept = xorwow_at(0), resumed = xorwow_at(offset);
    draw(kept, drawn, 0);
    return equal_values(draw(resumed, n, 0), draw(kept, n, 0));
  };
  CHECK_PASSES(resumes(words<std::uint32_t>, drawn));
  CHECK_PASSES(resumes(uniforms<float>, drawn));
  for (const std::uint64_t offset : {drawn, 2 * drawn}) {  // a double takes two words
    CHECK_REJECTS(resumes(normals<float>, offset));
    CHECK_REJECTS(resumes(uniforms<double>, offset));
    CHECK_REJECTS(resumes(normals<double>, offset));
  }
  Generator first_run = xorwow_at(0), second_run = xorwow_at(drawn);
  CHECK_REJECTS(no_overlap(uniforms<double>(first_run, drawn), uniforms<double>(second_run, n)));
}

TEST_CASE("a moved generator goes on where it was") {
  Generator whole(kind_named("philox"), 1234, Place::cpu);
  Generator first(kind_named("philox"), 1234, Place::cpu);
  words(first, 55);
  Generator second = std::move(first);
  CHECK_PASSES(equal_values(words(second, 45), slice(words(whole, 100), 55, 45)));
}

TEST_CASE("GPU: the measured memory is that of the states, over a huge number of set-ups") {
  if (needs_card("keeps cuRAND's states in device memory")) return;
  constexpr double states = 81920 * sizeof(curandStateMRG32k3a_t);
  // A test that runs alongside spoils a measurement by allocating, so it may be repeated.
  double measured = 0;
  const auto close = [&] { return measured > states / 2 && measured < states * 2; };
  for (int attempt = 0; attempt < 20 && !close(); ++attempt) {
    measured = static_cast<double>(measure_state_bytes(kind_named("mrg32k3a")));
  }
  CHECK_MESSAGE(close(), "measured ", measured, " bytes, expected about ", states);
}

TEST_CASE("XORWOW is refused past word 2^64, where cuRAND would start it again") {
  Generator generator(kind_named("xorwow"), 1234, Place::cpu, UINT64_MAX - 2);
  CHECK_THROWS_AS(uniforms<double>(generator, 2), std::invalid_argument);
  CHECK_THROWS_AS(normals<float>(generator, 3), std::invalid_argument);  // they come in pairs
  CHECK(words(generator, 3).size() == 3);
  CHECK_THROWS_AS(words(generator, 1), std::invalid_argument);
}
