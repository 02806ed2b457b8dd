// The path tracer's measurements. The chief one is what rejection sampling costs on a GPU. The 32
// threads of a warp go round a loop together, so a thread that has its point waits until the last
// one has. That is called warp divergence.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "path_tracer.hpp"

namespace curand_device {
namespace {

Estimate mean_of(const std::vector<double>& values) {
  if (values.size() < 2) throw std::invalid_argument("an error bar needs 2 values or more");
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / (n - 1) / n)};
}

}  // namespace

Estimate sky_share(const std::vector<Probe>& probes) {
  std::vector<double> reached(probes.size());
  for (std::size_t i = 0; i < probes.size(); ++i) reached[i] = probes[i].reached_sky;
  return mean_of(reached);
}

Estimate tries_of_slowest(const std::vector<Probe>& probes, unsigned group) {
  if (group == 0) throw std::invalid_argument("a group of 0 threads: 1 or more are needed");
  std::vector<double> slowest(probes.size() / group);  // a last, partial group is left out
  for (std::size_t thread = 0; thread < slowest.size() * group; ++thread) {
    slowest[thread / group] = std::max<double>(slowest[thread / group], probes[thread].tries);
  }
  return mean_of(slowest);
}

// A group makes another try unless all of its threads are done. The mean number of tries is the
// sum of those chances.
double exact_tries_of_slowest(unsigned group) {
  const double miss = 1 - 1 / exact_tries;  // the chance that one try falls outside the ball
  double mean = 0;
  for (int tries = 0; tries < 100; ++tries) {
    const double thread_is_done = 1 - std::pow(miss, tries);
    mean += 1 - std::pow(thread_is_done, group);
  }
  return mean;
}

double share_alike(const std::vector<float>& image, const std::vector<float>& other) {
  if (image.empty() || image.size() != other.size()) {
    throw std::invalid_argument("only images of one size, and not empty, can be compared");
  }
  double alike = 0;
  for (std::size_t i = 0; i < image.size(); ++i) alike += std::abs(image[i] - other[i]) < 0.001F;
  return alike / static_cast<double>(image.size());
}

}  // namespace curand_device
