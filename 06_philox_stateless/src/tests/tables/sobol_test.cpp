// Lesson 07's test_scipy.py holds the plain points and their normals against SciPy's, and
// sobol_dimensions_test.cpp tests the dimensions after the first 1,024.
#include <algorithm>
#include <set>

#include "sequences.hpp"
#include "shared.hpp"

using namespace course;
using namespace gpurand;

namespace {

constexpr std::uint64_t all_points = std::uint64_t{1} << 32;
constexpr unsigned every_option = sobol_scrambled | sobol_normal | sobol_by_dimension;

const std::vector<std::uint32_t>& table() {
  static const std::vector<std::uint32_t> built = sobol_table(1024);
  return built;
}

// The reference for a fill: its values, one at a time.
template <class T>
std::vector<T> points(position at, unsigned dimensions, unsigned options, std::size_t n) {
  std::vector<T> values(n * dimensions);
  for (unsigned d = 0; d < dimensions; ++d) {
    const sobol_axis plain(table().data(), d), scrambled(table().data(), d, at.seed, at.stream);
    const sobol_axis& axis = (options & sobol_scrambled) != 0 ? scrambled : plain;
    for (std::size_t i = 0; i < n; ++i) {
      const auto point = static_cast<std::uint32_t>(at.index + i);
      values[(options & sobol_by_dimension) != 0 ? d * n + i : i * dimensions + d] =
          (options & sobol_normal) != 0 ? axis.normal<T>(point) : axis.uniform<T>(point);
    }
  }
  return values;
}

template <class T>
std::vector<T> filled(Memory memory, position at, unsigned dimensions, unsigned options,
                      std::size_t n) {
  const GuardedBuffer<std::uint32_t> copy(memory, table());
  const auto fill = [&](T* out, std::size_t) {
    fill_sobol(at, copy.data(), dimensions, options, out, n, target_of(memory));
  };
  return output<T>(memory, n * dimensions, fill, 1);
}

template <class T>
void check_fills(Memory memory) {
  struct Shape {
    std::uint64_t index;
    unsigned dimensions;
    std::size_t n;
  };
  for (const Shape shape :
       {Shape{0, 1, 1}, Shape{3, 17, 600}, Shape{8190, 1024, 5},
        Shape{all_points / 2 - 20'001, 3, 40'003}, Shape{all_points - 9, 5, 9}}) {
    for (unsigned options = 0; options <= every_option; ++options) {
      INFO("index ", shape.index, ", options ", options);
      const position at{~all_points, all_points + 1, shape.index};
      CHECK_PASSES(equal_values(filled<T>(memory, at, shape.dimensions, options, shape.n),
                                points<T>(at, shape.dimensions, options, shape.n)));
    }
  }
}

void check_refusals(Memory memory) {
  const GuardedBuffer<std::uint32_t> copy(memory, table());
  const auto left = output<float>(memory, 8, [&](float* out, std::size_t) {
    const auto refused = [&](std::uint64_t index, const std::uint32_t* from, unsigned dimensions,
                             unsigned options, std::size_t n) {
      return refusal(
          [&] { fill_sobol({1, 2, index}, from, dimensions, options, out, n, target_of(memory)); });
    };
    CHECK(refused(0, copy.data(), 0, 0, 1) == errc::bad_sobol);
    CHECK(refused(0, copy.data(), 21202, 0, 1) == errc::bad_sobol);
    CHECK(refused(0, copy.data(), 2, every_option + 1, 4) == errc::bad_sobol);
    CHECK(refused(all_points - 3, copy.data(), 2, 0, 4) == errc::bad_sobol);
    CHECK(refused(1, copy.data(), 2, 0, SIZE_MAX) == errc::bad_sobol);
    CHECK(refused(0, nullptr, 2, 0, 4) == errc::null_pointer);
    CHECK(refused(0, reinterpret_cast<std::uint32_t*>(out), 2, 0, 4) == errc::overlapping_arrays);
    CHECK(refused(0, nullptr, 2, 0, 0) == errc::ok);
  });
  for (const float value : left) CHECK(course::detail::is_poison(value));
  CHECK(refusal([] { sobol_table(0); }) == errc::bad_sobol);
  CHECK(refusal([] { sobol_table(21202); }) == errc::bad_sobol);
}

bool has_one_in_each_cell(const float* values, std::size_t n) {
  std::vector<bool> taken(n);
  return std::all_of(values, values + n, [&](float value) {
    const auto cell = static_cast<std::size_t>(value * static_cast<float>(n));
    return cell < n && !taken[cell] && (taken[cell] = true);
  });
}

// The error of the mean of 4xy over 256 points, for each of many seeds.
template <class Points>
std::vector<double> errors(Points points_for) {
  std::vector<double> all;
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    const std::vector<double> xy = points_for(seed);
    double sum = 0;
    for (std::size_t i = 0; i < xy.size(); i += 2) sum += 4 * xy[i] * xy[i + 1];
    all.push_back(sum / 256 - 1);
  }
  return all;
}

}  // namespace

TEST_CASE("Sobol points have their pinned values") {
  // [first]
  CHECK(points<float>({}, 2, sobol_plain, 3) == std::vector{0.f, 0.f, .5f, .5f, .75f, .25f});
  CHECK(points<float>({1, 2, 0}, 2, sobol_scrambled, 1) == std::vector{0.207686663f, 0.928646207f});
  CHECK(points<double>({1, 2, 0}, 1, sobol_scrambled | sobol_normal, 1)[0] == -0.81447416336654432);
  // [/first]
  CHECK(digest(table()) == 0x6ea4ac65edc9fb2e);
  std::vector<std::uint64_t> digests;
  for (unsigned options = 0; options < sobol_by_dimension; ++options) {
    const position at{0x0123456789abcdef, 0xfedcba9876543210, 0xaaaaaa00};
    digests.push_back(digest(points<float>(at, 32, options, 1024)));
    digests.push_back(digest(points<double>(at, 32, options, 1024)));
  }
  CHECK(digest(digests) == 0x8fb3499db01f336f);
}

TEST_CASE("a smaller table is the start of a larger one") {
  CHECK(sobol_table(3) == std::vector(table().begin(), table().begin() + 96));
}

TEST_CASE("2^16 scrambled floats lie below 1, and one in each 2^-16 of every axis") {
  constexpr std::size_t n = 1 << 16;
  constexpr unsigned options = sobol_scrambled | sobol_by_dimension;
  const auto values = filled<float>(Memory::cpu, {1, 2, 0}, 128, options, n);
  for (std::size_t d = 0; d < 128; ++d) CHECK(has_one_in_each_cell(&values[d * n], n));
  const auto without_point_0 = filled<float>(Memory::cpu, {1, 2, 1}, 1, options, n);
  CHECK(!has_one_in_each_cell(without_point_0.data(), n));

  const sobol_axis axis(table().data(), 0);
  CHECK(axis.uniform_from<float>(UINT32_MAX) == 1 - 0x1p-24f);
  CHECK(axis.uniform_from<double>(UINT32_MAX) == 1 - 0x1p-32);
}

TEST_CASE("256 scrambled points of the first two axes put one in each box of area 1/256") {
  const auto xy = points<double>({1, 2, 512}, 2, sobol_scrambled, 256);
  for (int columns = 1; columns <= 256; columns *= 2) {
    std::set<std::pair<int, int>> boxes;
    for (std::size_t i = 0; i < xy.size(); i += 2) {
      boxes.emplace(static_cast<int>(xy[i] * columns), static_cast<int>(xy[i + 1] * 256 / columns));
    }
    CHECK(boxes.size() == 256);
  }
}

TEST_CASE("over many seeds, a scrambled point's coordinates are independent uniforms") {
  std::vector<Sample> coordinates(3);
  for (std::uint64_t seed = 0; seed < 50'000; ++seed) {
    for (unsigned d = 0; d < 3; ++d) {
      coordinates[d].push_back(sobol_axis(table().data(), d, seed, 0).uniform<double>(1));
    }
  }
  for (const Sample& coordinate : coordinates) CHECK_PASSES(looks_uniform(coordinate));
  CHECK_PASSES(threads_uncorrelated(coordinates));
}

TEST_CASE("an estimate has the error of Owen's own scrambling, unlike one from a plain XOR") {
  // The definition: a fresh random bit for each string of digits that can come first.
  const auto scrambled_by = [](unsigned digits_that_count) {
    return [=](std::uint64_t seed) {
      std::vector<double> xy;
      for (unsigned i = 0; i < 512; ++i) {
        const std::uint32_t digits = sobol_axis(table().data(), i % 2).digits(i / 2);
        const auto random_for = [&](unsigned k) {
          return block_at(seed, i % 2, 1u << k | digits % (1u << std::min(k, digits_that_count))).x;
        };
        std::uint32_t flips = random_for(8) << 8;  // 256 points differ within 8 digits
        for (unsigned k = 0; k < 8; ++k) flips |= (random_for(k) & 1) << k;
        xy.push_back(gpurand::detail::reversed(digits ^ flips) * 0x1p-32);
      }
      return xy;
    };
  };
  const auto mean_square = [](const std::vector<double>& values) {
    double sum = 0;
    for (const double value : values) sum += value * value;
    return sum / static_cast<double>(values.size());
  };
  const auto ours = errors([](std::uint64_t seed) {
    return filled<double>(Memory::cpu, {seed}, 2, sobol_scrambled, 256);
  });
  const double owens = mean_square(errors(scrambled_by(8)));
  const double standard_error = std::sqrt(2 * 2.2 / 4000);  // of a ratio, at a kurtosis of 3.2
  CHECK_PASSES(within_error_bar(mean_square(ours) / owens, 1, standard_error));
  CHECK_REJECTS(within_error_bar(mean_square(errors(scrambled_by(0))) / owens, 1, standard_error));
}

TEST_CASE_TEMPLATE("a Sobol normal is the quantile of its cell's middle", T, float, double) {
  long double worst = 0;
  for (std::uint64_t word = 0; word < all_points / 2; word += 1 + word / 4000) {
    for (const std::uint64_t tried : {word, all_points / 2 - 1 - word}) {
      const T z = gpurand::detail::normal_quantile<T>(static_cast<std::uint32_t>(tried));
      REQUIRE(gpurand::detail::normal_quantile<T>(~static_cast<std::uint32_t>(tried)) == -z);
      // One Newton step gives the error, from erfc in the tail and from erf near the middle.
      const long double p = (static_cast<long double>(tried) + 0.5L) * 0x1p-32L;
      const long double x = z / std::sqrt(2.0L), density = std::exp(-x * x) / 2.5066282746310005L;
      const long double miss = p < 0.25 ? std::erfc(-x) / 2 - p : std::erf(x) / 2 - (p - 0.5L);
      worst = std::max(worst, std::abs(miss / density / z));
    }
  }
  CHECK(worst < (sizeof(T) == 4 ? 1e-6 : 2e-15));
}

TEST_CASE_TEMPLATE("every vector unit gives the Sobol points", T, float, double) {
  for_each_vector_unit([](gpurand::detail::vector_unit unit) {
    for (unsigned options = 0; options <= every_option; ++options) {
      const auto fill = [&](T* out, std::size_t) {
        run_on_cpu(gpurand::detail::sobol_job<T>{{5, 6, 7}, table().data(), 3, options, out, 999},
                   unit);
      };
      CHECK_PASSES(equal_values(cpu_output<T>(2997, fill), points<T>({5, 6, 7}, 3, options, 999)));
    }
  });
}

TEST_CASE("a fill gives Sobol points from any index, in both layouts") {
  check_fills<float>(Memory::cpu);
  check_fills<double>(Memory::cpu);
}
TEST_CASE("GPU: a fill gives Sobol points from any index, in both layouts") {
  check_fills<float>(Memory::gpu);
  check_fills<double>(Memory::gpu);
}

TEST_CASE("a bad request for Sobol points is refused") { check_refusals(Memory::cpu); }
TEST_CASE("GPU: a bad request for Sobol points is refused") { check_refusals(Memory::gpu); }
