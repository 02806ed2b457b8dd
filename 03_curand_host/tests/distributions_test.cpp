// Distributions, awkward counts and pointers, and the caller's CUDA stream.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>

#include "application/option_price.hpp"
#include "testing/callers.hpp"
#include "testing_places.hpp"

using namespace course;
using namespace curand_host;

namespace {

template <class T>
std::vector<T> log_normals(Generator& generator, std::size_t n, std::size_t offset = 0) {
  const auto fill = [&](T* out, std::size_t) { generator.log_normal(T{1}, T{0.5}, out, n); };
  return output<T>(memory_at(generator.place()), n, fill, offset);
}

std::vector<std::uint32_t> counts(Generator& generator, double mean, std::size_t n,
                                  std::size_t offset = 0) {
  const auto fill = [&](std::uint32_t* out, std::size_t) { generator.poisson(mean, out, n); };
  return output<std::uint32_t>(memory_at(generator.place()), n, fill, offset);
}

template <class T>
void check_normal_shapes(Generator& generator) {
  const auto first = normals<T>(generator, 20001), second = normals<T>(generator, 20001);
  CHECK_PASSES(looks_normal(first, 10, 2));
  CHECK_REJECTS(looks_normal(first, 10, 2.2));
  CHECK_PASSES(no_overlap(first, second));
  auto logarithms = log_normals<T>(generator, 20001);
  for (T& x : logarithms) x = std::log(x);
  CHECK_PASSES(looks_normal(logarithms, 1, 0.5));
}

void check_normals(Place place) {
  for (const Kind& kind : quick_kinds(place)) {
    if (kind.ordering == CURAND_ORDERING_PSEUDO_SEEDED) continue;  // promises less
    if (kind.repeats_normals()) continue;
    INFO(std::string(kind.name));
    Generator generator(kind, 1234, place);
    check_normal_shapes<float>(generator);
    check_normal_shapes<double>(generator);
  }
}

void check_poisson(Place place) {
  constexpr std::size_t n = 50001;
  Generator generator(kind_named("xorwow"), 1234, place);
  for (const double mean : {0.5, 4.0, 1000.0, Generator::max_poisson_mean}) {
    CAPTURE(mean);
    const auto values = counts(generator, mean, n);
    double squares = 0;
    for (const double x : values) squares += (x - mean) * (x - mean);
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    CHECK_PASSES(within_error_bar(sum / n, mean, std::sqrt(mean / n)));
    CHECK_PASSES(within_error_bar(squares / n, mean, std::sqrt((mean + 2 * mean * mean) / n)));
    CHECK_PASSES(share_matches(std::count(values.begin(), values.end(), 0U), n, std::exp(-mean)));
  }
  CHECK_PASSES(equal_values(counts(generator, 1e-300, 100), std::vector<std::uint32_t>(100, 0)));
}

void check_wild_count(Place place) {
  constexpr std::size_t n = 256, wild = 205;
  const auto make = [&] { return Generator(kind_named("philox"), 167459, place); };
  Generator plain = make();
  REQUIRE(words(plain, n)[wild] == 0xffffffff);
  for (const double mean : {10.0, 100.0, 1000.0, 1999.0}) {
    CAPTURE(mean);
    Generator mended = make(), bare = make();
    bare.accept_wild_counts();
    auto seen = counts(mended, mean, n);
    const auto from_curand = counts(bare, mean, n);
    CHECK(std::abs(seen[wild] - mean) < 8 * std::sqrt(mean) + 16);
    seen[wild] = from_curand[wild];
    CHECK_PASSES(equal_values(seen, from_curand));
  }
}

// Chi-square against the true law, in its own standard deviations. Rare counts are left out.
double misfit(const std::vector<std::uint32_t>& values, double mean) {
  std::vector<double> seen(*std::max_element(values.begin(), values.end()) + 1);
  for (const std::uint32_t value : values) ++seen[value];
  double chi_square = 0, bins = 0;
  for (std::size_t count = 0; count < seen.size(); ++count) {
    const auto k = static_cast<double>(count);
    const double chance = std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
    const double expected = chance * static_cast<double>(values.size());
    if (expected < 20) continue;
    chi_square += std::pow(seen[count] - expected, 2) / expected;
    ++bins;
  }
  return (chi_square - bins) / std::sqrt(2 * bins);
}

void check_poisson_law(Place place) {
  constexpr std::size_t n = std::size_t{1} << 22;
  Generator generator(kind_named("xorwow"), 1234, place);
  std::vector<double> means = {100, 1999, 2000, 3000.5, Generator::max_poisson_mean};
  // Fewer counts would not show a lost skew, so the practice GPU takes fewer means: the two between
  // which the method changes.
  if (practice::active && place == Place::gpu) means = {1999, 2000};
  for (const double mean : means) {
    CAPTURE(mean);
    CHECK(misfit(counts(generator, mean, n), mean) < 5);
  }
  std::vector<std::uint32_t> without_skew;
  for (const float x : normals<float>(generator, n)) {  // of mean 10 and deviation 2
    without_skew.push_back(
        static_cast<std::uint32_t>(std::lround(2000 + (x - 10) / 2 * std::sqrt(2000))));
  }
  CHECK(misfit(without_skew, 2000) > 5);
}

// The guard bytes catch a write past either end, and the comparison an unwritten value.
void check_awkward_calls(Place place) {
  for (const Kind& kind : quick_kinds(place)) {
    INFO(std::string(kind.name));
    Generator aligned(kind, 1234, place), shifted(kind, 1234, place);
    aligned.accept_repeated_normals();
    shifted.accept_repeated_normals();
    shifted.fill(static_cast<float*>(nullptr), 0);
    shifted.normal(0.0f, 1.0f, nullptr, 0);
    for (const std::size_t n : {1, 2, 3, 55}) {
      CAPTURE(n);
      CHECK_PASSES(equal_values(words(shifted, n, 1), words(aligned, n)));
      CHECK_PASSES(equal_values(uniforms(shifted, n, 1), uniforms(aligned, n)));
      CHECK_PASSES(equal_values(uniforms<double>(shifted, n, 1), uniforms<double>(aligned, n)));
      CHECK_PASSES(equal_values(normals<float>(shifted, n, 1), normals<float>(aligned, n)));
      CHECK_PASSES(equal_values(normals<double>(shifted, n, 1), normals<double>(aligned, n)));
      CHECK_PASSES(equal_values(log_normals<float>(shifted, n, 1), log_normals<float>(aligned, n)));
      CHECK_PASSES(
          equal_values(log_normals<double>(shifted, n, 1), log_normals<double>(aligned, n)));
      const auto poisson = counts(shifted, 4, n, 1);
      CHECK_PASSES(equal_values(poisson, counts(aligned, 4, n)));
      CHECK_PASSES(in_range(poisson, {0, 100}));
    }
  }
}

void check_odd_count(Place place) {
  Generator odd(kind_named("xorwow"), 1234, place), even(kind_named("xorwow"), 1234, place);
  const auto expected = normals<float>(even, 60);
  CHECK_PASSES(equal_values(normals<float>(odd, 55), slice(expected, 0, 55)));
  CHECK_PASSES(equal_values(normals<float>(odd, 4), slice(expected, 56, 4)));
}

}  // namespace

TEST_ON_BOTH("normals and log-normals have their shapes", check_normals)
TEST_ON_BOTH("Poisson counts have their mean and variance over the range", check_poisson)
TEST_ON_BOTH("the word that cuRAND's Poisson table lacks gives no wild count", check_wild_count)
TEST_ON_BOTH("a huge number of Poisson counts follow the true law", check_poisson_law)
TEST_ON_BOTH("odd counts at unaligned pointers write exactly n values", check_awkward_calls)
TEST_ON_BOTH("an odd count of normals drops the last pair's second half", check_odd_count)

TEST_CASE("bad parameters are refused before anything is written or drawn") {
  using std::invalid_argument;
  Generator generator(kind_named("xorwow"), 1234, Place::cpu);
  std::uint32_t count = 77;
  for (const double mean : {0.0, -1.0, 400000.001, HUGE_VAL, std::nan("")}) {
    CHECK_THROWS_AS(generator.poisson(mean, &count, 1), invalid_argument);
  }
  float value = 77;
  for (const float stddev : {0.0f, -1.0f, INFINITY, NAN}) {
    CHECK_THROWS_AS(generator.normal(0.0f, stddev, &value, 1), invalid_argument);
    CHECK_THROWS_AS(generator.log_normal(0.0f, stddev, &value, 1), invalid_argument);
  }
  CHECK_THROWS_AS(generator.normal(NAN, 1.0f, &value, 1), invalid_argument);
  CHECK_THROWS_AS(generator.normal(0.0f, 1.0f, nullptr, 1), invalid_argument);
  CHECK_THROWS_AS(generator.fill(static_cast<float*>(nullptr), 1), invalid_argument);
  CHECK_THROWS_AS(generator.fill(&value, SIZE_MAX), invalid_argument);
  CHECK_THROWS_AS(words<std::uint64_t>(generator, 1), invalid_argument);
  Generator wide = Generator::sobol(kind_named("sobol64"), 1, Place::cpu);
  CHECK_THROWS_AS(wide.poisson(2000, &count, 1), invalid_argument);
  CHECK(count == 77);
  CHECK(value == 77);
  CHECK(words(generator, 1)[0] == reference_word(kind_named("xorwow"), 1234, 0));
}

TEST_CASE("GPU: normals are close to the host generator's") {
  Generator gpu(kind_named("xorwow"), 1234), cpu(kind_named("xorwow"), 1234, Place::cpu);
  CHECK_PASSES(close_values(normals<float>(gpu, 100001), normals<float>(cpu, 100001), 1e-4));
  CHECK_PASSES(close_values(normals<double>(gpu, 100001), normals<double>(cpu, 100001), 1e-12));
}

TEST_CASE("GPU: the fill and the copy from scratch both go into the caller's CUDA stream") {
  constexpr std::size_t n = 1001;
  const CudaStream cuda_stream;
  Generator generator(kind_named("xorwow"), 1234), twin(kind_named("xorwow"), 1234);
  const DeviceArray<float> out(n + 1);
  generator.normal(10.0f, 2.0f, out.data() + 1, n, cuda_stream);  // also allocates the scratch
  CHECK_PASSES(equal_values(slice(out.to_host(), 1, n), normals<float>(twin, n)));

  // A capture records the work of this one stream, so work elsewhere is not replayed.
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(cuda_stream, cudaStreamCaptureModeRelaxed));
  CUDA_CHECK(cudaMemsetAsync(out.data(), poison_byte, out.bytes(), cuda_stream));
  generator.normal(10.0f, 2.0f, out.data() + 1, n, cuda_stream);
  CUDA_CHECK(cudaStreamEndCapture(cuda_stream, &graph));
  CUDA_CHECK(cudaGraphInstantiateWithFlags(&replay, graph, 0));
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaGraphLaunch(replay, cuda_stream));
  CHECK_PASSES(equal_values(slice(out.to_host(), 1, n), normals<float>(twin, n)));
  CUDA_CHECK(cudaGraphExecDestroy(replay));
  CUDA_CHECK(cudaGraphDestroy(graph));
}

TEST_CASE("GPU: Poisson counts of a large mean equal the CPU's, at any count and pointer") {
  Generator gpu(kind_named("xorwow"), 1234), cpu(kind_named("xorwow"), 1234, Place::cpu);
  for (const std::size_t n : {1, 55, 1'100'000}) {
    CHECK_PASSES(equal_values(counts(gpu, 5000, n, 1), counts(cpu, 5000, n)));
  }
}

TEST_CASE("GPU: a kind that repeats normals refuses them until the caller accepts that") {
  if (needs_card("has cuRAND's dynamic orderings")) return;
  Generator generator(kind_named("xorwow_dynamic"), 1234);
  CHECK_THROWS_AS(normals<float>(generator, 2), std::invalid_argument);
  CHECK_THROWS_AS(normals<double>(generator, 2), std::invalid_argument);
  CHECK_THROWS_AS(log_normals<float>(generator, 2), std::invalid_argument);
  CHECK_THROWS_AS(log_normals<double>(generator, 2), std::invalid_argument);
  generator.accept_repeated_normals();
  CHECK_PASSES(all_written(normals<float>(generator, 2)));
}

TEST_CASE("GPU: no other kind repeats normals in a huge call") {
  for (const Kind& kind : quick_kinds(Place::gpu)) {
    if (kind.repeats_normals()) continue;
    INFO(std::string(kind.name));
    Generator generator(kind, 1234);
    auto values = normals<double>(generator, 1'000'000);
    std::sort(values.begin(), values.end());
    // MTGP32's doubles are so coarse that about 13,000 coincide by chance. Copies would be 500,000.
    CHECK(values.end() - std::unique(values.begin(), values.end()) < 100'000);
  }
}

TEST_CASE("GPU: calls in several CUDA streams give what they give in one") {
  // An odd count makes most of the pointers unaligned, so the scratch buffer is shared as well.
  constexpr std::size_t n = 20001;
  const char* const mrg32k3a = practice::active ? "mrg32k3a_legacy" : "mrg32k3a";  // starts sooner
  for (const std::string name : {"xorwow", mrg32k3a, "mtgp32", "philox"}) {
    CAPTURE(name);
    const auto make = [&] { return Generator(kind_named(name), 1234); };
    CHECK_PASSES(keeps_order_of_fills(n, make));
    CHECK_PASSES(
        keeps_order_of_calls(n, make, [](Generator& g, float* out, cudaStream_t cuda_stream) {
          g.normal(0.0F, 1.0F, out, n, cuda_stream);
        }));
  }
}

TEST_CASE("GPU: a caller's failed allocation does not fail the next call") {
  Generator generator(kind_named("xorwow"), 1234);
  const DeviceArray<std::uint32_t> out(100);
  fail_an_allocation();
  CHECK_NOTHROW(generator.bits(out.data(), out.size()));
  fail_an_allocation();
  CHECK_NOTHROW(generator.poisson(5000, out.data(), out.size()));
  fail_an_allocation();
  CHECK_NOTHROW(estimate_integral(generator, 100));
  fail_an_allocation();
  CHECK_NOTHROW(batch_prices(generator, {}, Method::plain, 2, 100));
}
