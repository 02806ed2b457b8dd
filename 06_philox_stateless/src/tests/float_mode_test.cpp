// Another library may have changed the thread's floating-point mode, as -ffast-math does too.
#include <cfenv>

#include "gpurand/dropout.hpp"
#include "gpurand/tables.hpp"
#include "gpurand/weights.hpp"
#include "sampler_cases.hpp"
#include "subjects.hpp"
#include "testing/testing.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

using namespace course;
using namespace gpurand;

namespace {

constexpr position at{1, 2, 3};
constexpr std::size_t n = 100'003;  // enough for the threads

target target_of(Memory memory) { return memory == Memory::gpu ? gpurand::gpu() : cpu(); }

enum class Mode { usual, flushes, rounds_up };

// Told by arithmetic, and not by the registers that the library sets.
Mode current_mode() {
  const volatile float smallest = 0x1p-149f, one = 1;
  return smallest * one == 0 ? Mode::flushes : one + smallest > 1 ? Mode::rounds_up : Mode::usual;
}

void flush_subnormals() {
#if defined(__x86_64__)
  _mm_setcsr(_mm_getcsr() | 0x8040);  // in results, and in operands
#else
  __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1 << 24);
#endif
}

Bits in_mode(Mode mode, const std::function<Bits()>& work) {
  if (mode == Mode::flushes) flush_subnormals();
  if (mode == Mode::rounds_up) std::fesetround(FE_UPWARD);
  const Bits bits = work();
  const Mode afterwards = current_mode();
  std::fesetenv(FE_DFL_ENV);
  CHECK(afterwards == mode);
  return bits;
}

// The usual mode comes last, so that the helper threads start under another.
void check_in_every_mode(const std::function<Bits()>& work) {
  const Bits flushed = in_mode(Mode::flushes, work), rounded_up = in_mode(Mode::rounds_up, work);
  const Bits usual = in_mode(Mode::usual, work);
  CHECK_PASSES(equal_values(flushed, usual));
  CHECK_PASSES(equal_values(rounded_up, usual));
}

template <class T>
Bits as_bits(const std::vector<T>& values) {
  Bits bits(values.size());
  for (std::size_t i = 0; i < bits.size(); ++i) std::memcpy(&bits[i], &values[i], sizeof(T));
  return bits;
}

// The distribution is made in the mode too, from numbers that the compiler can't fold.
template <class Distribution, class... Parameters>
void check_made_in_every_mode(Memory memory, volatile Parameters... parameters) {
  check_in_every_mode([&] {
    const GuardedBuffer<typename Distribution::value_type> out(memory, n);
    fill(at, Distribution(parameters...), out.data(), n, target_of(memory));
    return as_bits(out.values());
  });
}

// The same for a few values from each of many awkward parameters that are valid.
template <class D>
void check_awkward_in_every_mode([[maybe_unused]] Memory memory, const std::string& type) {
  CAPTURE(type);
  if constexpr (D::parameters::count > 0) {
    constexpr std::size_t sets = 200, each = 16;
    std::vector<decltype(awkward_tuple(0, typename D::parameters{}))> valid;
    for (std::size_t item = 0; valid.size() < sets; ++item) {
      const auto parameters = awkward_tuple(item, typename D::parameters{});
      if (std::make_from_tuple<D>(parameters).check() == errc::ok) valid.push_back(parameters);
    }
    check_in_every_mode([&] {
      const GuardedBuffer<typename D::value_type> out(memory, sets * each);
      for (std::size_t i = 0; i < sets; ++i) {
        fill(at, std::make_from_tuple<D>(valid[i]), out.data() + i * each, each, target_of(memory));
      }
      return as_bits(out.values());
    });
  }
}

void check_constructors(Memory memory) {
#define CHECK_AWKWARD(D, ...) check_awkward_in_every_mode<D>(memory, #D);
  GPURAND_FOR_EACH_DISTRIBUTION(CHECK_AWKWARD)
  // A fault of these shows only at other parameters, or in few of many values.
  check_made_in_every_mode<uniform<float16>>(memory, 1e-7f, 3.1e-6f);
  check_made_in_every_mode<per_element<uniform<float>>>(memory, -1e-44f, 3e-44f);
  check_made_in_every_mode<poisson<>>(memory, 3e9 + 0.1);
  check_made_in_every_mode<binomial<>>(memory, 4'000'000'000u, 0.3);
}

}  // namespace

TEST_CASE("a fill has its usual bits in any floating-point mode, and leaves the mode as it was") {
  check_constructors(Memory::cpu);
  for (const Subject& subject : subjects().valid()) {
    CAPTURE(subject.name);
    const Subject::Fill write = subject.prepare(Memory::cpu, 2000);
    check_in_every_mode([&] {
      return subject.output(Memory::cpu, 2000, 0,
                            [&](void* out) { write(at, out, 0, 2000, cpu()); });
    });
  }
}

TEST_CASE("GPU: a fill has its usual bits in any floating-point mode of the host") {
  check_constructors(Memory::gpu);
}

TEST_CASE("so do tables, Sobol points and dropout, and a refused fill leaves the mode too") {
  const double weights[] = {1e-310, 3e-310, 0.7e-310};
  check_in_every_mode([&] { return as_bits(alias_table<std::int64_t>(weights, 3)); });
  check_in_every_mode([] { return as_bits(poisson_table<std::int64_t>(12'345.6)); });
  check_in_every_mode([] {
    std::vector<float> values(n, 1e-40f);
    dropout(at, 0.3f, values.data(), values.data(), n, cpu());
    fill_sobol(at, sobol_table(1).data(), 1, sobol_normal, values.data(), n / 2, cpu());
    CHECK_THROWS_AS(fill(at, normal<float>(0, -1), values.data(), n, cpu()), error);
    return as_bits(values);
  });
}

TEST_CASE("so do choices by weight") {
  check_in_every_mode([] {
    const float weights[] = {1e-42f, 3e-42f, 7e-42f};
    const double numbers[] = {0.05, 0.3, 0.9};
    std::vector<std::int64_t> out(6);
    pick_by_weight(weights, 1, 3, numbers, &out[0], 3, cpu());
    race_by_weight(weights, numbers, &out[3], 3, cpu());
    return as_bits(out);
  });
}

TEST_CASE(
    "where subnormals are flushed, every sampler in the headers still ends, and log is right") {
  const volatile float subnormal = 1e-40f;
  const float expected = math::log(+subnormal);
  const Bits seen = in_mode(Mode::flushes, [&] {
    Bits bits{gpurand::detail::bits_of(math::log(+subnormal))};
    for (unsigned item = 0; item < 50'000; ++item) bits.push_back(AwkwardDraws::digest(item));
    return bits;
  });
  CHECK(seen[0] == gpurand::detail::bits_of(expected));
}
