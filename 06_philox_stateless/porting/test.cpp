// Runs the programs of docs/coming-from-curand.md.
#include <cstdio>
#include <string>

#include "gpurand/curand_port.hpp"
#include "gpurand/fill.hpp"
#include "testing/testing.hpp"

namespace {

// The mean squared distance that a program prints.
double result_of(const std::string& program) {
  // NOLINTNEXTLINE(bugprone-command-processor): it runs a program of this build
  FILE* output = popen(("'" PROGRAMS "/walk_" + program + "'").c_str(), "r");
  REQUIRE(output != nullptr);
  char line[80] = "";
  const bool printed = std::fgets(line, sizeof line, output) != nullptr;
  REQUIRE(pclose(output) == 0);
  REQUIRE(printed);
  return std::stod(std::string(line).substr(sizeof "mean squared distance:"));
}

// 10,000 walkers take 100 steps. The square of a normal of variance 100 has variance 2 x 100^2.
course::Verdict spreads_as_expected(double result) {
  return course::within_error_bar(result, 100, std::sqrt(2.0));
}

}  // namespace

TEST_CASE("the walkers spread as they should on a CPU, to the figure in the page") {
  const double result = result_of("on_cpu");
  CHECK_PASSES(spreads_as_expected(result));
  CHECK(result == 98.267059);
}

TEST_CASE("GPU: the walkers spread as they should with cuRAND, the stand-in and the port") {
  CHECK_PASSES(spreads_as_expected(result_of("with_curand")));
  CHECK_PASSES(spreads_as_expected(result_of("stand_in")));
  CHECK_PASSES(spreads_as_expected(result_of("ported")));
  CHECK(result_of("stand_in") != result_of("with_curand"));
}

TEST_CASE("GPU: the stateless port prints what the CPU prints") {
  CHECK(result_of("stateless") == result_of("on_cpu"));
}

TEST_CASE("a fill repeats the port's counts, unless it has another owner") {
  constexpr std::uint64_t seed = 1234;
  std::vector<unsigned> drawn(1000), filled(drawn.size());
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    gpurand::state state;
    curand_init(seed, i, 0, &state);
    drawn[i] = curand_poisson(&state, 10);
  }
  const auto fill_from = [&](gpurand::generator generator) {
    fill(generator.next(), gpurand::poisson<>(10), filled.data(), filled.size(), gpurand::cpu());
  };
  fill_from(gpurand::generator{seed});
  CHECK(filled == drawn);
  // [owner]
  auto for_fills = gpurand::generator::for_owner(seed, 1);
  // [/owner]
  fill_from(for_fills);
  CHECK_PASSES(course::uncorrelated(filled, drawn));
}
