#include "checker.hpp"
#include "cuda_check.hpp"

void fill_uniform(std::uint64_t seed, float* out, std::size_t n, unsigned threads_per_block);

namespace course {
namespace {

std::vector<float> filled(Seed seed, std::size_t size, unsigned threads_per_block = 256) {
  return gpu_output<float>(size, [&](float* out, std::size_t n) {
    fill_uniform(seed, out, n, threads_per_block);
    cudaGetLastError();  // reporting a failed launch is the exercise's job, and not gpu_output's
  });
}

Verdict writes_all(Seed seed) {
  Verdict usual = for_each("n", {1, 1000, 262144, 262145, 1000003},
                           [&](std::size_t n) { return all_written(filled(seed, n)); });
  if (!usual.passed()) return usual;
  return with("100,003 blocks of one thread", all_written(filled(seed, 100003, 1)));
}

Verdict with_too_many_threads(Seed seed) {
  try {
    // An answer that picks a possible block size instead has not failed silently either.
    return verdict(all_written(filled(seed, 5000, 2048)).passed(),
                   "no values and no exception, with 2,048 threads a block", "an exception");
  } catch (const CheckFailure&) {
    throw;
  } catch (const std::exception& error) {
    return verdict(true, error.what(), "");
  }
}

Verdict reports_failed_launch(Seed seed) {
  Verdict reported = with_too_many_threads(seed);
  if (reported.passed()) excuse_findings("launch");  // the checker chose that block size
  return reported;
}

Verdict empty_fill_works(Seed seed) {
  filled(seed, 0);
  return verdict(true, "no exception", "");
}

Verdict is_random(Seed seed) {
  return all_of({looks_uniform(filled(seed, 300007, 96)),
                 follows_whole_seed(seed, [](Seed s) { return filled(s, 10007); })},
                "uniform, and decided by the seed");
}

}  // namespace

std::vector<Check> checks() {
  return {{"every element is written", 1, writes_all},
          {"a launch that cannot start is reported", 2, reports_failed_launch},
          {"a fill of no values is not an error", 3, empty_fill_works},
          {"the values are uniform, and follow the seed", 3, is_random}};
}

}  // namespace course
