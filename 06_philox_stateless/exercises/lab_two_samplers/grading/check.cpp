#include <cstdio>
#include <numeric>

#include "checker.hpp"
#include "lab.hpp"

double propose(double a, double rate, double u);
double keep_chance(double x, double rate);
double normal_tail(double a, Random& random);
std::vector<std::uint64_t> share_tickets(const std::vector<double>& weights);
Table build_table(std::vector<std::uint64_t> tickets);
std::uint32_t look_up(const Table& table, std::uint32_t column, std::uint32_t word);
std::uint32_t pick(const Table& table, Random& random);

namespace course {
namespace {

using Tickets = std::vector<std::uint64_t>;

constexpr std::uint32_t draws = 20000;

Verdict proposals_are_finite(Seed /*seed*/) {
  for (const double u : {0.5, 0.0, 1 - 0x1p-53}) {
    const double x = propose(3, 2, u);
    if (x >= 3 && std::isfinite(x)) continue;
    return verdict(false, format("%g from propose(3, 2, %.17g)", x, u),
                   "a finite value, 3 or more");
  }
  return verdict(true, "", "");
}

// Small u may give the small values or the large ones.
Verdict proposals_are_exponential(Seed /*seed*/) {
  for (const auto& [a, rate] : {std::pair{3.0, 2.0}, {0.0, 1.0}, {40.0, 0.5}}) {
    const bool rising = propose(a, rate, 0.25) < propose(a, rate, 0.75);
    for (const double u : {0.5, 0.1, 0.9, 0.999}) {
      Verdict result = returns(format("propose(%g, %g, %g)", a, rate, u), propose(a, rate, u),
                               a - std::log(rising ? 1 - u : u) / rate, 1e-6);
      if (!result.passed()) return result;
    }
  }
  return verdict(true, "", "");
}

Verdict keeps(double x, double rate, double expected) {
  return returns(format("keep_chance(%g, %g)", x, rate), keep_chance(x, rate), expected, 1e-4);
}

Verdict keeps_rightly(Seed /*seed*/) {
  return all_of(
      {keeps(2, 2, 1), keeps(3, 2, 0.60653), keeps(1.5, 2, 0.88250), keeps(4, 1, 0.011109)}, "");
}

Verdict keeps_far_out(Seed /*seed*/) {
  return all_of({keeps(40, 40, 1), keeps(40.5, 40, 0.88250)}, "");
}

// The logarithm of P(Z > x). Where erfc would underflow, its asymptotic series is good to 1e-7.
double log_tail(double x) {
  if (x < 25) return std::log(std::erfc(x / std::sqrt(2.0)) / 2);
  constexpr double root_two_pi = 2.5066282746310002;
  return -x * x / 2 + std::log((1 - 1 / (x * x) + 3 / std::pow(x, 4)) / (x * root_two_pi));
}

struct Tail {
  std::vector<double> values;
  double draws_per_value;
};

// One engine gives all the values, so that a sampler which draws from a copy repeats itself.
Tail sample_tail(double a, Seed seed) {
  Random random(seed, 0);
  std::vector<double> values(draws);
  for (double& value : values) value = normal_tail(a, random);
  return {values, static_cast<double>(random.draws()) / draws};
}

// Values follow a law exactly when the law's share above each of them is uniform.
Verdict tail_follows_law(Seed seed) {
  return for_each("a", {0, 1, 6, 40}, [&](std::size_t start) {
    const auto a = static_cast<double>(start);
    const std::vector<double> values = sample_tail(a, seed).values;
    if (Verdict range = in_range(values, {a, HUGE_VAL}); !range.passed()) return range;
    std::vector<double> shares = values;
    for (double& x : shares) x = std::exp(log_tail(x) - log_tail(a));
    const Verdict law = looks_uniform(shares);
    const double exact_mean = std::exp(-a * a / 2 - log_tail(a)) / std::sqrt(2 * M_PI);
    return verdict(
        law.passed(),
        format("values of another law, whose mean is %.4f",
               std::accumulate(values.begin(), values.end(), 0.0) / draws),
        format("independent values of the normal's tail, whose mean is %.4f", exact_mean));
  });
}

Verdict tail_is_cheap(Seed seed) {
  for (const auto& [a, limit] : {std::pair{0.0, 2.7}, {1.0, 2.35}, {6.0, 2.1}}) {
    const double used = sample_tail(a, seed).draws_per_value;
    if (used >= 1 && used <= limit) continue;
    return verdict(false, format("%.2f draws from `random` for each value, with a = %g", used, a),
                   format("from 1 to %g", limit));
  }
  return verdict(true, "", "");
}

struct Weights {
  std::string name;
  std::vector<double> values;
};

std::vector<Weights> easy_weights() {
  return {{"1, 0, 5, 2", {1, 0, 5, 2}},
          {"1, 1, 1", {1, 1, 1}},
          {"7", {7}},
          {"0.1, 0.2, 0.4", {0.1, 0.2, 0.4}},
          {"0, 0, 1, 0, 6, 0", {0, 0, 1, 0, 6, 0}}};
}

std::vector<Weights> awkward_weights(Seed seed) {
  Random random(seed, 1);
  std::vector<double> wild(5000);
  for (double& weight : wild) weight = random.below(3) == 0 ? 0 : std::exp(40 * random.uniform());
  return {{"1e-30, 1, 1e-30, 0", {1e-30, 1, 1e-30, 0}},
          {"1e308, 0, 1.5e308", {1e308, 0, 1.5e308}},
          {"of 5,000 items, from 1 to 2e17 or 0", wild}};
}

Verdict for_weights(const std::vector<Weights>& cases,
                    const std::function<Verdict(const std::vector<double>&)>& judge) {
  for (const Weights& weights : cases) {
    const Verdict result = verdict_of([&] { return judge(weights.values); });
    if (!result.passed()) return with("the weights " + weights.name, result);
  }
  return verdict(true, "", "");
}

std::vector<double> chances_of(std::vector<double> weights) {
  const double heaviest = *std::max_element(weights.begin(), weights.end());
  for (double& weight : weights) weight /= heaviest;
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

Verdict tickets_are_fair(const std::vector<double>& weights) {
  const Tickets tickets = share_tickets(weights);
  const std::size_t n = weights.size();
  if (tickets.size() != n) {
    return verdict(false, format("tickets for %zu items", tickets.size()), format_count(n));
  }
  const std::uint64_t total = n * tickets_per_column;
  const std::vector<double> chances = chances_of(weights);
  for (std::size_t i = 0; i < n; ++i) {
    const std::string seen = format_count(tickets[i]) + format(" tickets for item %zu", i);
    const double fair = chances[i] * static_cast<double>(total);
    if ((tickets[i] == 0) != (weights[i] == 0)) {
      return verdict(false, seen, weights[i] == 0 ? "none, for a weight of 0" : "at least 1");
    }
    if (std::abs(static_cast<double>(tickets[i]) - fair) > 2 * static_cast<double>(n)) {
      return verdict(false, seen, "about " + format_count(static_cast<std::uint64_t>(fair)));
    }
  }
  const std::uint64_t given = std::accumulate(tickets.begin(), tickets.end(), std::uint64_t{0});
  return verdict(given == total, format_count(given) + " tickets in all",
                 "exactly " + format_count(total));
}

Verdict refuses_bad_weights(Seed /*seed*/) {
  const std::vector<Weights> bad = {{"1, -1, 3", {1, -1, 3}},
                                    {"1, NaN", {1, NAN}},
                                    {"1, infinity", {1, HUGE_VAL}},
                                    {"0, 0", {0, 0}},
                                    {"of no items", {}}};
  return for_weights(bad, [](const std::vector<double>& weights) {
    try {
      share_tickets(weights);
    } catch (const std::invalid_argument&) {
      return verdict(true, "", "");
    }
    return verdict(false, "no exception", "std::invalid_argument");
  });
}

// No sampling: every ticket of every column is counted.
Verdict table_is_exact(const std::vector<double>& weights) {
  const Tickets tickets = share_tickets(weights);
  const Table table = build_table(tickets);
  const std::size_t n = tickets.size();
  if (table.size() != n)
    return verdict(false, format("%zu columns", table.size()), format_count(n));
  Tickets held(n);
  for (std::size_t i = 0; i < n; ++i) {
    if (table[i].alias >= n) {
      return verdict(false, format("the alias %u in column %zu", table[i].alias, i),
                     format("an item below %zu", n));
    }
    held[i] += table[i].threshold;
    held[table[i].alias] += tickets_per_column - table[i].threshold;
  }
  for (std::size_t i = 0; i < n; ++i) {
    if (held[i] == tickets[i]) continue;
    return verdict(false, format_count(held[i]) + format(" tickets in the table for item %zu", i),
                   format_count(tickets[i]));
  }
  return verdict(true, "", "");
}

Verdict looks_up_edges(Seed /*seed*/) {
  const Table table = {{100, 2}, {0, 2}, {UINT32_MAX, 0}};
  const auto gives = [&](std::uint32_t column, std::uint32_t word, double item) {
    return returns(format("look_up of word %u in column %u, whose threshold is %u and alias %u",
                          word, column, table[column].threshold, table[column].alias),
                   look_up(table, column, word), item);
  };
  return all_of({gives(0, 99, 0), gives(0, 5000, 2), gives(1, 0, 2), gives(0, 100, 2),
                 gives(2, UINT32_MAX - 1, 2), gives(2, UINT32_MAX, 0)},
                "");
}

std::vector<double> pick_many(const std::vector<double>& weights, Seed seed) {
  const Table table = build_table(share_tickets(weights));
  Random random(seed, 2);
  std::vector<double> items(draws);
  for (double& item : items) item = pick(table, random);
  return items;
}

Verdict picks_follow_weights(Seed seed) {
  const auto follow = [&](const std::vector<double>& weights) {
    const std::vector<double> items = pick_many(weights, seed), chances = chances_of(weights);
    Verdict range = in_range(items, {0, static_cast<double>(weights.size())});
    if (!range.passed()) return range;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const auto hits = std::count(items.begin(), items.end(), static_cast<double>(i));
      Verdict share = share_matches(hits, draws, chances[i]);
      share.seen += format(" for item %zu", i);
      if (!share.passed()) return share;
    }
    return verdict(true, "", "");
  };
  return all_of({for_weights(easy_weights(), follow),
                 follows_seed(seed, [](Seed s) { return pick_many({1, 0, 5, 2}, s); })},
                "");
}

}  // namespace

std::vector<Check> checks() {
  const auto easy = [](auto judge) {
    return [=](Seed /*seed*/) { return for_weights(easy_weights(), judge); };
  };
  const auto awkward = [](auto judge) {
    return [=](Seed seed) { return for_weights(awkward_weights(seed), judge); };
  };
  return in_stages(
      {{"a proposal",
        {{"every u gives a finite value from a upwards", 1, proposals_are_finite},
         {"the proposals are exponential", 2, proposals_are_exponential}}},
       {"the chance to keep it",
        {{"keep_chance is the ratio of the curves, with a peak of 1", 3, keeps_rightly},
         {"keep_chance works far out in the tail", 4, keeps_far_out}}},
       {"the rejection loop",
        {{"normal_tail follows the exact law", 5, tail_follows_law},
         {"few proposals are rejected", 6, tail_is_cheap}}},
       {"weights become tickets",
        {{"the tickets follow the weights, and add up exactly", 7, easy(tickets_are_fair)},
         {"tiny and huge weights get their tickets too", 8, awkward(tickets_are_fair)},
         {"bad weights are refused", 9, refuses_bad_weights}}},
       {"the alias table",
        {{"the table gives every item exactly its tickets", 10, easy(table_is_exact)},
         {"so does a table of awkward weights", 11, awkward(table_is_exact)}}},
       {"picking an item",
        {{"look_up is right on both sides of a threshold", 13, looks_up_edges},
         {"the picks follow the weights", 14, picks_follow_weights}}}});
}

PictureData finale() {
  constexpr Seed seed = 1;
  constexpr double a = 6;
  const Tail tail = sample_tail(a, seed);
  std::printf("A normal value is above 6 once in %.2g draws. Yours took %.2f draws each.\n",
              std::exp(-log_tail(a)), tail.draws_per_value);
  const std::vector<double> weights = {3, 0, 9, 1, 5, 2};
  PictureData data{{"a", {a}},
                   {"tail", tail.values},
                   {"chances", chances_of(weights)},
                   {"picks", pick_many(weights, seed)}};
  for (const Column& column : build_table(share_tickets(weights))) {
    data["own_share"].push_back(column.threshold / static_cast<double>(tickets_per_column));
    data["alias"].push_back(column.alias);
  }
  return data;
}

}  // namespace course
