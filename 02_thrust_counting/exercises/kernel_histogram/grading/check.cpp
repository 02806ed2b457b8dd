#include <random>

#include "checker.hpp"

void launch_throws(unsigned seed, unsigned throws, unsigned* counts);

namespace course {
namespace {

constexpr std::size_t sums = 13;  // from 0 to 12

Map counted(Seed whole_seed, std::size_t throws) {
  const auto seed = static_cast<unsigned>(whole_seed);
  std::minstd_rand engine(seed);
  const GuardedArray<unsigned> counts{std::vector<unsigned>(sums)};
  std::vector<unsigned> expected(sums);
  for (std::size_t i = 0; i < throws; ++i) ++expected[engine() % 6 + engine() % 6 + 2];
  Map map("counts");
  for (const unsigned count : expected) map.expect(count);
  return map.record(counts,
                    [&] { launch_throws(seed, static_cast<unsigned>(throws), counts.data()); });
}

Verdict one_throw(Seed seed) { return with("one throw", counted(seed, 1).right_values()); }

Verdict many_throws(Seed seed) {
  return for_each("throws", {1000, 257},
                  [&](std::size_t throws) { return counted(seed, throws).right_values(); });
}

Verdict threads_share_the_counts(Seed seed) {
  const Map map = counted(seed, 3600);
  std::string chart = "      Your 3,600 throws:";
  for (std::size_t sum = 2; sum < sums; ++sum) {
    const auto count = static_cast<std::size_t>(map.yours(sum).value.value_or(0));
    chart += format("\n      %4zu %4zu %s", sum, count, std::string(count / 20 % 60, '#').c_str());
  }
  if (findings().empty()) remark(chart);
  return all_of({map.right_values(),
                 verdict(!Map::knows_threads || map.yours(7).has_several_writers(),
                         "one thread that counts every 7", "each thread to count its own throw")},
                "");
}

}  // namespace

std::vector<Check> checks() {
  return {{"one throw adds 1 to one count", 1, values_only(one_throw)},
          {"each throw has two words of its own", 2, values_only(many_throws)},
          {"many threads add to one count safely", 3, threads_share_the_counts}};
}

}  // namespace course
