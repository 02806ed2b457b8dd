// What all the samplers promise, whatever their parameters and their engine.
#include "gpurand/engine.hpp"
#include "sampler_cases.hpp"
#include "testing/testing.hpp"

using namespace gpurand;

namespace {

// The words of `engine`, but for the first few, which may be all zeros or all ones. It throws where
// a sampler asks for more than any should need.
struct WatchedEngine : gpurand::detail::draws<WatchedEngine> {
  WatchedEngine(std::uint32_t item)
      : words(1, 2, item), forced(item % 8), force(item & 8 ? ~0u : 0) {}

  std::uint32_t operator()() {
    if (++taken > 200) throw std::runtime_error("a sampler does not end");
    return taken <= forced ? force : words();
  }

  engine words;
  std::uint32_t forced, force, taken = 0;
};

struct CheckValue {
  template <class Sampler>
  void operator()(const Sampler& sampler, double low, double high) {
    WatchedEngine random(item);
    const auto value = random.draw(sampler);
    const bool valid = sampler.check() == errc::ok;
    (valid ? accepted : refused) += 1;
    const auto number = static_cast<double>(value);
    const bool right = valid
                           ? low <= number && number <= high
                           : course::detail::same_bits(
                                 value, gpurand::detail::bad_value<typename Sampler::value_type>());
    if (!right) FAIL("item ", item, " gives ", value, " in ", doctest::String(__PRETTY_FUNCTION__));
  }

  std::uint32_t item = 0, accepted = 0, refused = 0;
};

}  // namespace

TEST_CASE("at any parameters a sampler ends, with a value in its range or the mark of bad ones") {
  CheckValue check;
  for (; check.item < 200'000; ++check.item) {
    visit_awkward_samplers<float>(check.item, check);
    visit_awkward_samplers<double>(check.item, check);
  }
  CHECK(check.accepted > 200'000);
  CHECK(check.refused > 200'000);
}

TEST_CASE("the port's Poisson counts are the quick engine's") {
  state ported;
  curand_init(1, 3, 2, &ported);
  quick_engine random(1, 2, 3);
  for (const double mean : {0.0, 3.0, 1e9}) {
    CHECK(curand_poisson(&ported, mean) == random.draw(poisson<>(mean)));
    const uint4 four = ::curand_poisson4(&ported, mean);
    for (const unsigned count : {four.x, four.y, four.z, four.w}) {
      CHECK(count == random.draw(poisson<>(mean)));
    }
  }
  CHECK(curand_poisson(&ported, -1) == 0xffffffff);
}
