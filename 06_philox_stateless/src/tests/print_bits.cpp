// Writes the raw values of every distribution, one at a time and from the CPU fill, and
// those of math.hpp and the quick engine. test_compilers.py builds it in several ways, and compares
// the bytes.
#include <cstdio>

#include "gpurand/dropout.hpp"
#include "gpurand/fill.hpp"
#include "gpurand/tables.hpp"
#include "math_cases.hpp"
#include "quick_cases.hpp"
#include "sampler_cases.hpp"
#include "values_at.hpp"

namespace {

constexpr gpurand::position at{1, 2, 3};
constexpr std::size_t n = 50'000;

template <class T>
void write(const std::vector<T>& values) {
  std::fwrite(values.data(), sizeof(T), values.size(), stdout);
}

template <class Distribution>
void print(const Distribution& distribution) {
  write(values_at(at, distribution, n));
  std::vector<typename Distribution::value_type> filled(n);
  gpurand::fill(at, distribution, filled.data(), n, gpurand::cpu());
  write(filled);
}

template <class Half>
void print_dropout() {
  std::vector<Half> values(1 << 16);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Half>(i);
  gpurand::dropout(at, 0.3f, values.data(), values.data(), values.size(), gpurand::cpu());
  write(values);
}

template <class Integer, class Real>
void print_tables() {
  using namespace gpurand;
  const auto weights = values_at(at, open_uniform<double>(), 1000);
  write(alias_table<Integer>(weights.data(), weights.size()));
  const std::vector<Integer> counts = poisson_table<Integer>(12'345.6);
  write(counts);
  print(discrete(counts.data(), counts.size()));

  std::vector<Integer> order(n);
  fill_permutation(at, 3 * n, order.data(), n, cpu());
  write(order);

  std::vector<Real> points(n);
  for (const unsigned options : {0u, +sobol_scrambled, sobol_scrambled | sobol_normal}) {
    fill_sobol(at, sobol_table(50).data(), 50, options, points.data(), n / 50, cpu());
    write(points);
  }
}

template <class Distribution>
void print_one(const Distribution& distribution, bool has_defined_values = true) {
  write(std::vector{distribution.check()});
  if (has_defined_values || distribution.check() == gpurand::errc::ok)
    write(values_at(at, distribution, 9));
}

// The checks and the values at the parameters that -ffast-math assumes away.
template <class D>
void print_awkward() {
  using namespace gpurand;
  // What these give for bad parameters is not defined to the bit.
  constexpr bool is_loose = std::is_same_v<D, uniform<float>> ||
                            std::is_same_v<D, uniform<double>> ||
                            std::is_same_v<D, normal<float>> || std::is_same_v<D, normal<double>>;
  if constexpr (D::parameters::count > 0) {
    for (std::uint64_t item = 0; item < 5000; ++item) {
      print_one(awkward<D>(item, typename D::parameters{}), !is_loose);
    }
  }
}

template <class T>
void print_special() {
  for (std::uint64_t item = 0; item < 5000; ++item) {
    gpurand::quick_engine random(5, 6, item);
    const T low = awkward_number<T>(random), high = awkward_number<T>(random);
    print_one(gpurand::truncated_normal<T>(0, 1, low, high));
  }
  constexpr T infinity = std::numeric_limits<T>::infinity();  // which the compiler can see
  print(gpurand::truncated_normal<T>(0, 1, 0, infinity));
  print(gpurand::truncated_normal<T>(0, 1, -infinity, infinity));
  write(std::vector{gpurand::uniform<T>(0, infinity).check(), gpurand::uniform<T>(NAN, 1).check(),
                    gpurand::truncated_normal<T>(0, 1, NAN, 1).check()});
}

}  // namespace

int main() {
  using namespace gpurand;
#define PRINT(D, name, parameters) \
  print(D parameters);             \
  print_awkward<D>();
  GPURAND_FOR_EACH_DISTRIBUTION(PRINT)

  // Parameters that round, and subnormal ones.
  print(uniform<float>(-0.3f, 1.7e3f));
  print(uniform<float>(-1e-44f, 3e-44f));
  print(uniform<double>(-0.3, 1.7e3));
  print(normal<float>(0.1f, 1.3f));
  print(normal<float>(0, 1e-41f));
  print(normal<double>(0.1, 1.3));
  print(exponential<float>(0.3f));
  print(log_normal<float>(-10, 40));
  print(log_normal<double>(0.1, 1.3));
  print(uniform<float16>(-0.3f, 1.7f));
  print(normal<bfloat16>(0, 1e-39f));

  print(poisson<>(0.3));
  print(poisson<>(12'345.6));
  print(binomial<>(1'000'000, 0.7));
  print(gpurand::gamma<float>(0.01f, 3));
  print_special<float>();
  print_special<double>();

  print_tables<std::uint32_t, float>();
  print_tables<std::int64_t, double>();
  print_dropout<float16>();
  print_dropout<bfloat16>();

  for (std::uint32_t i = 0; i < 20'000; ++i) {
    const MathValues<float> floats = math_values(math_argument<float>(i));
    const MathValues<double> doubles = math_values(math_argument<double>(i));
    const std::uint64_t draws = i % 16 == 0 ? mixed_quick_draws(i) : ported_draws(i);
    std::fwrite(&floats, sizeof floats, 1, stdout);
    std::fwrite(&doubles, sizeof doubles, 1, stdout);
    std::fwrite(&draws, sizeof draws, 1, stdout);
    write(std::vector{AwkwardDraws::digest(i)});
  }
}
