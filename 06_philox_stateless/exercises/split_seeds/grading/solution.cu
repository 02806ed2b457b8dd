// A job has one seed, however many ranks it has. Every rank decides from the same gathered lists,
// so all choose the same seed, or all refuse, and none is left waiting.
#include <gpurand/distributions.hpp>
#include <optional>
#include <random>
#include <stdexcept>

#include "ranks.hpp"

// The seed that this rank uses. `requested` is the one on its own command line, if there is one.
std::uint64_t agree_on_seed(const course::Ranks& ranks, std::optional<std::uint64_t> requested) {
  // Both calls come before any decision, because each returns only when every rank has made it.
  const auto given = ranks.gather(requested.has_value());
  const auto seeds = ranks.gather(requested.has_value() ? *requested : std::random_device{}());

  std::optional<std::uint64_t> agreed;
  for (std::size_t rank = 0; rank < ranks.size; ++rank) {
    if (given[rank] == 0) continue;
    if (agreed.has_value() && *agreed != seeds[rank]) {
      throw std::invalid_argument("the ranks were given different seeds");
    }
    agreed = seeds[rank];
  }
  return agreed.value_or(seeds[0]);
}

// Writes the kicks of this rank's particles, which are numbers first to first + n - 1 of the job.
void kick([[maybe_unused]] const course::Ranks& ranks, std::uint64_t seed, std::size_t first,
          float* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) {
    // The index names the particle. The rank decides only who does the work.
    out[i] = gpurand::value_at({seed, 0, first + i}, gpurand::normal<float>());
  }
}
