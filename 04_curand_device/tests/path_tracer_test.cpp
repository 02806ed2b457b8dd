// The application: known answers of a bounce, and what broken seeding does to an image.
#include "application/path_tracer.hpp"

#include <cmath>
#include <stdexcept>

#include "testing/testing.hpp"

using namespace course;
using namespace curand_device;

namespace {

constexpr std::uint64_t seed = 2024;
constexpr Seeding sound = Seeding::subsequence_per_pixel, broken = Seeding::same_for_every_pixel;
constexpr Shot small_shot{61, 40, 4};

Verdict agrees(Estimate estimate, double exact) {
  return within_error_bar(estimate.mean, exact, estimate.error_bar);
}

void check_probes(decltype(probe_on_cpu) probe) {
  const auto probes = probe(seed, sound, 50'001);
  CHECK_PASSES(no_findings());
  const auto copies = probe(seed, broken, 1000);
  CHECK_PASSES(agrees(sky_share(probes), exact_sky_share));
  CHECK_REJECTS(agrees(sky_share(probes), std::sqrt(3.0) / 2));  // if no direction were favoured
  CHECK_REJECTS(agrees(sky_share(copies), exact_sky_share));
  for (const unsigned group : {1U, warp_size}) {
    CHECK_PASSES(agrees(tries_of_slowest(probes, group), exact_tries_of_slowest(group)));
    CHECK_REJECTS(agrees(tries_of_slowest(copies, group), exact_tries_of_slowest(group)));
  }
}

// Two seeds' images differ by noise. If the pixels are independent, that noise averages out.
Verdict noise_averages_out(Seeding seeding) {
  const auto first = render_on_cpu(seed, seeding, small_shot);
  const auto second = render_on_cpu(seed + 1, seeding, small_shot);
  double sum = 0, squares = 0;
  for (std::size_t red = 0; red < first.size(); red += 3) {
    const double difference = first[red] - second[red];
    sum += difference;
    squares += difference * difference;
  }
  REQUIRE(squares > 0);
  return within_error_bar(sum, 0, std::sqrt(squares));
}

}  // namespace

TEST_CASE("a bounce has the known sky share and tries, but not with broken seeding") {
  check_probes(probe_on_cpu);
}

TEST_CASE("GPU: a bounce has the known sky share and tries, but not with broken seeding") {
  check_probes(probe_on_gpu);
  CHECK_FINDS("repeat");
}

TEST_CASE("the slowest of one thread needs 6 / pi tries, and of two as many as the formula says") {
  const double hit = M_PI / 6;
  CHECK(exact_tries_of_slowest(1) == doctest::Approx(1 / hit));
  CHECK(exact_tries_of_slowest(2) == doctest::Approx(2 / hit - 1 / (hit * (2 - hit))));
  CHECK(tries_of_slowest({{1, 0}, {3, 0}, {5, 0}, {2, 0}, {9, 0}}, 2).mean == 4);
}

TEST_CASE("an image's noise averages out, unless its pixels share their numbers") {
  CHECK_PASSES(in_range(render_on_cpu(seed, sound, small_shot), {0, 2}));
  CHECK_PASSES(noise_averages_out(sound));
  CHECK_REJECTS(noise_averages_out(broken));
}

// A card rounds a little differently, so a ray that grazes a ball may take another path there.
TEST_CASE("GPU: nearly every pixel is the CPU's") {
  for (const Seeding seeding : {sound, broken}) {
    CHECK_PASSES(no_findings());
    const auto image = render_on_gpu(seed, seeding, small_shot);
    CHECK(share_alike(image, render_on_cpu(seed, seeding, small_shot)) > 0.98);
    CHECK(share_alike(image, render_on_cpu(seed + 1, seeding, small_shot)) < 0.6);
  }
  CHECK_FINDS("repeat");
}

TEST_CASE("images from one seed are alike, and from two seeds mostly not") {
  const auto image = render_on_cpu(seed, sound, small_shot);
  CHECK(share_alike(image, render_on_cpu(seed, sound, small_shot)) == 1);
  CHECK(share_alike(image, render_on_cpu(seed + 1, sound, small_shot)) < 0.6);
}

TEST_CASE("an empty or oversized image, and an estimate from too few probes, are refused") {
  for (const Shot shot : {Shot{0, 1, 1}, Shot{1, 4097, 1}, Shot{1, 1, 0}}) {
    CHECK_THROWS_AS(render_on_cpu(seed, sound, shot), std::invalid_argument);
    CHECK_THROWS_AS(render_on_gpu(seed, sound, shot), std::invalid_argument);
  }
  CHECK_THROWS_AS(probe_on_gpu(seed, sound, 0), std::invalid_argument);
  CHECK_THROWS_AS(tries_of_slowest(probe_on_cpu(seed, sound, 63), warp_size),
                  std::invalid_argument);
  CHECK_THROWS_AS(tries_of_slowest({}, 0), std::invalid_argument);
  CHECK_THROWS_AS(share_alike({1}, {}), std::invalid_argument);
}
