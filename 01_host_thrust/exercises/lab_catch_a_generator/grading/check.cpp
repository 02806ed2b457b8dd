#include <cinttypes>
#include <cstdio>
#include <numeric>
#include <set>

#include "checker.hpp"
#include "lab.hpp"
#include "suspects.hpp"

std::uint64_t next_cell(Generator& generator, Grid grid);
std::size_t count_repeats(std::vector<std::uint64_t> values);
double p_value(Result result);
Result collision_test(Generator& generator, Grid grid, std::size_t n);
Result birthday_test(Generator& generator, Grid grid, std::size_t n);
double p_value_of_all(const std::vector<double>& p_values);
double judge(Generator& generator);

namespace course {
namespace {

constexpr double alarm_level = 1e-6;

std::string text(Grid grid) { return format("{%d, %d, %d}", grid.words, grid.bits, grid.skip); }

// The count lies outside, so that it sees the draws from a copy of the generator too.
Generator counted(const Generator& generator, std::size_t& drawn) {
  return [generator, &drawn] {
    ++drawn;
    return generator();
  };
}

Verdict cuts_cells(Seed /*seed*/) {
  const std::pair<Grid, std::uint64_t> cases[] = {
      {{1, 8, 0}, 0xab},   {{2, 8, 0}, 0xab12},      {{2, 8, 4}, 0xbc23},
      {{3, 4, 28}, 0x18e}, {{1, 32, 0}, 0xabcdef01}, {{3, 20, 0}, 0xabcde12345f00dc}};
  for (const auto& [grid, expected] : cases) {
    const std::uint32_t words[] = {0xabcdef01, 0x12345678, 0xf00dcafe};
    int drawn = 0;
    Generator generator = [&] { return words[drawn++ % 3]; };
    const std::uint64_t cell = next_cell(generator, grid);
    if (cell == expected && drawn == grid.words) continue;
    return verdict(false,
                   format("cell 0x%" PRIx64 " after %d of the words 0xabcdef01, 0x12345678, "
                          "0xf00dcafe, with the grid %s",
                          cell, drawn, text(grid).c_str()),
                   format("cell 0x%" PRIx64 " after %d", expected, grid.words));
  }
  return verdict(true, "", "");
}

Verdict counts_repeats(Seed seed) {
  const auto holds = [](const std::string& name, const std::vector<std::uint64_t>& values) {
    const std::set<std::uint64_t> distinct(values.begin(), values.end());
    return returns("count_repeats of " + name, static_cast<double>(count_repeats(values)),
                   static_cast<double>(values.size() - distinct.size()));
  };
  const Generator sound = suspects::twister(seed);
  std::vector<std::uint64_t> many(1000);
  for (std::uint64_t& value : many) value = std::uint64_t{sound() % 2000} << 40;
  return all_of({holds("5 2 5 9 5 2", {5, 2, 5, 9, 5, 2}), holds("0 1", {0, 1}),
                 holds("no values", {}), holds("1,000 values of up to 51 bits", many)},
                "");
}

// The expected values are 2 * min(poisson.cdf(count), poisson.sf(count - 1)) in SciPy.
Verdict has_p(std::size_t count, double mean, double expected) {
  return returns(format("p_value({%zu, %g})", count, mean), p_value({count, mean}), expected, 1e-3);
}

Verdict ordinary_p_values(Seed /*seed*/) {
  return all_of({has_p(5, 2, 0.10531), has_p(0, 2, 0.27067), has_p(2, 2, 1), has_p(1, 4, 0.18316),
                 has_p(0, 0.01, 1)},
                "");
}

Verdict extreme_p_values(Seed /*seed*/) {
  const double absurd = p_value({8000, 16});
  return all_of(
      {has_p(20, 32, 0.031881), has_p(45, 32, 0.034594), has_p(0, 32, 2.5328e-14),
       has_p(30, 1, 2.8662e-33), has_p(2100, 2000, 0.02707), has_p(1800, 2000, 5.7715e-06),
       verdict(absurd >= 0 && absurd < 1e-100, format("%g from p_value({8000, 16})", absurd),
               "0, or next to it")},
      "");
}

using Test = Result (*)(Generator&, Grid, std::size_t);

// What a test should count the repeats of. It builds on stage 1, which has been passed.
std::vector<std::uint64_t> counted_by(Test test, Generator generator, Grid grid, std::size_t n) {
  std::multiset<std::uint64_t> cells;
  while (cells.size() < n) cells.insert(next_cell(generator, grid));
  std::vector<std::uint64_t> values(cells.begin(), cells.end());
  if (test == collision_test) return values;
  std::adjacent_difference(values.begin(), values.end(), values.begin());
  return slice(values, 1, n - 1);
}

Verdict counts_right(Test test, const Generator& generator, Grid grid, std::size_t n) {
  const std::size_t count = count_repeats(counted_by(test, generator, grid, n));
  std::size_t drawn = 0;
  Generator source = counted(generator, drawn);
  const Result result = test(source, grid, n);
  return with(format("the grid %s and n = %zu", text(grid).c_str(), n),
              all_of({verdict(drawn == n * grid.words, format_count(drawn) + " words drawn",
                              format_count(n * grid.words)),
                      verdict(result.count == count, "a count of " + format_count(result.count),
                              format_count(count))},
                     ""));
}

Verdict has_mean(Test test, Seed seed, Grid grid, std::size_t n, double mean) {
  Generator sound = suspects::splitmix(seed);
  return returns(
      format("the test as its mean, with the grid %s and n = %zu", text(grid).c_str(), n),
      test(sound, grid, n).mean, mean, 0.01);
}

Verdict counts_collisions(Seed seed) {
  return all_of({counts_right(collision_test, suspects::twister(seed), {2, 10, 0}, 8192),
                 counts_right(collision_test, suspects::short_cycle(seed), {1, 24, 3}, 4000)},
                "");
}

Verdict collision_mean(Seed seed) {
  return all_of({has_mean(collision_test, seed, {2, 10, 0}, 8192, 32),
                 has_mean(collision_test, seed, {1, 20, 0}, 1000, 0.4768),
                 has_mean(collision_test, seed, {2, 17, 0}, 4096, 0x1p-11)},
                "");
}

Verdict counts_spacings(Seed seed) {
  return all_of({counts_right(birthday_test, suspects::twister(seed), {1, 24, 0}, 1024),
                 counts_right(birthday_test, suspects::minstd(seed), {2, 20, 0}, 8192)},
                "");
}

Verdict birthday_mean(Seed seed) {
  return all_of({has_mean(birthday_test, seed, {1, 24, 0}, 500, 1.8626),
                 has_mean(birthday_test, seed, {2, 20, 0}, 8192, 0.125)},
                "");
}

Verdict allows_for_many(Seed /*seed*/) {
  std::vector<double> twenty(20, 0.5);
  twenty[7] = 1e-4;
  const double dull = p_value_of_all({0.9, 0.6, 0.8});
  // The tolerance admits Sidak's rule, 1 - (1 - p)^m, as well.
  return all_of(
      {returns("p_value_of_all({0.4, 0.01, 0.7})", p_value_of_all({0.4, 0.01, 0.7}), 0.03, 0.02),
       returns("20 p-values, of which the least is 0.0001", p_value_of_all(twenty), 0.002, 0.02),
       verdict(dull > 0.9 && dull <= 1, format("%g from p_value_of_all({0.9, 0.6, 0.8})", dull),
               "1, since no chance is larger")},
      "");
}

Verdict judges_rightly(Seed seed, bool flawed) {
  for (const suspects::Suspect& suspect : suspects::all) {
    if ((suspect.flaw != nullptr) != flawed) continue;
    for (Seed run = 0; run < (flawed ? 1 : 4); ++run) {
      std::size_t drawn = 0;
      Generator generator = counted(suspect.make(seed + run), drawn);
      const double p = judge(generator);
      if (drawn > word_budget) {
        return verdict(false, format_count(drawn) + " words drawn",
                       "at most " + format_count(word_budget));
      }
      if (flawed ? p >= 0 && p < alarm_level : p >= alarm_level && p <= 1) continue;
      return verdict(false,
                     format("a p-value of %.3g for %s, which %s", p, suspect.name,
                            flawed ? suspect.flaw : "is sound"),
                     flawed ? "a p-value below 1e-6" : "a p-value from 1e-6 to 1");
    }
  }
  return verdict(true, "", "");
}

}  // namespace

std::vector<Check> checks() {
  return in_stages(
      {{"cells and repeats",
        {{"next_cell joins the chosen bits of each word", 1, cuts_cells},
         {"count_repeats counts the values that came before", 3, counts_repeats}}},
       {"how surprising is a count?",
        {{"the p-value is twice the smaller tail", 4, ordinary_p_values},
         {"tiny p-values and large means come out right", 5, extreme_p_values}}},
       {"the collision test",
        {{"it counts the repeats among n cells", 7, counts_collisions},
         {"it knows how many collisions to expect", 8, collision_mean}}},
       {"the birthday spacings test",
        {{"it counts the repeats among the spacings", 9, counts_spacings},
         {"it knows how many equal spacings to expect", 10, birthday_mean}}},
       {"a battery",
        {{"the p-value of many tests allows for their number", 11, allows_for_many},
         {"judge spares the sound generators", 12, [](Seed s) { return judges_rightly(s, false); }},
         {"judge catches the flawed generators", 13,
          [](Seed s) { return judges_rightly(s, true); }}}}});
}

PictureData finale() {
  constexpr Seed seed = 1;
  PictureData data;
  std::puts("Your battery's p-value for each suspect:");
  for (const suspects::Suspect& suspect : suspects::all) {
    Generator generator = suspect.make(seed);
    const double p = judge(generator);
    std::printf("  %-15s%-11.2g%s\n", suspect.name, p, p < alarm_level ? "caught" : "spared");
    data[std::string("p_") + suspect.name] = {p};
  }
  for (std::size_t n = 1024; n <= 65536; n *= 2) {
    Generator sound = suspects::twister(seed), flawed = suspects::minstd(seed);
    const Result fair = birthday_test(sound, {2, 20, 0}, n);
    data["n"].push_back(static_cast<double>(n));
    data["mean"].push_back(fair.mean);
    data["twister"].push_back(static_cast<double>(fair.count));
    data["minstd"].push_back(static_cast<double>(birthday_test(flawed, {2, 20, 0}, n).count));
  }
  return data;
}

}  // namespace course
