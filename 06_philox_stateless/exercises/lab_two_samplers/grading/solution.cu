// The normal's tail by rejection from an exponential (Robert, 1995), and a weighted choice by an
// alias table (Walker, 1977; Vose, 1991). The table is built in integers, so nothing is rounded.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "lab.hpp"

// u can be 0, but 1 - u can't.
double propose(double a, double rate, double u) { return a - std::log(1 - u) / rate; }

// One exponential. Far out, the two densities would each round to 0, and their ratio would be NaN.
double keep_chance(double x, double rate) { return std::exp(-(x - rate) * (x - rate) / 2); }

double normal_tail(double a, Random& random) {
  const double rate = (a + std::sqrt(a * a + 4)) / 2;
  while (true) {
    const double x = propose(a, rate, random.uniform());
    if (random.uniform() < keep_chance(x, rate)) return x;
  }
}

std::vector<std::uint64_t> share_tickets(const std::vector<double>& weights) {
  for (const double weight : weights) {
    if (!std::isfinite(weight) || weight < 0) {
      throw std::invalid_argument("a weight is negative, infinite or NaN");
    }
  }
  const auto heaviest = std::max_element(weights.begin(), weights.end());
  if (weights.empty() || *heaviest == 0) throw std::invalid_argument("no weight is above 0");

  double sum = 0;  // in units of the heaviest weight, so that it can't overflow
  for (const double weight : weights) sum += weight / *heaviest;

  const std::uint64_t total = weights.size() * tickets_per_column;
  std::vector<std::uint64_t> tickets;
  std::uint64_t given = 0;
  for (const double weight : weights) {
    auto share = static_cast<std::uint64_t>(weight / *heaviest / sum * static_cast<double>(total));
    if (weight > 0 && share == 0) share = 1;
    tickets.push_back(share);
    given += share;
  }
  // The heaviest item feels the rounding least, and its weight is never 0.
  std::uint64_t& most = tickets[heaviest - weights.begin()];
  most = most + total - given;
  return tickets;
}

Table build_table(std::vector<std::uint64_t> tickets) {
  Table table(tickets.size());
  std::vector<std::uint32_t> poor, rich;
  for (std::uint32_t item = 0; item < tickets.size(); ++item) {
    (tickets[item] < tickets_per_column ? poor : rich).push_back(item);
  }
  // The unfinished items have one column's worth on average, so a poor one implies a rich one.
  while (!poor.empty()) {
    const std::uint32_t item = poor.back(), donor = rich.back();
    poor.pop_back();
    table[item] = {static_cast<std::uint32_t>(tickets[item]), donor};
    tickets[donor] -= tickets_per_column - tickets[item];
    if (tickets[donor] < tickets_per_column) {
      rich.pop_back();
      poor.push_back(donor);
    }
  }
  // A threshold can't hold 2^32, so an item that fills its column is its own alias.
  for (const std::uint32_t item : rich) table[item] = {0, item};
  return table;
}

// Not <=, or word 0 would pick an item of weight 0.
std::uint32_t look_up(const Table& table, std::uint32_t column, std::uint32_t word) {
  return word < table[column].threshold ? column : table[column].alias;
}

std::uint32_t pick(const Table& table, Random& random) {
  const std::uint32_t column = random.below(table.size());
  return look_up(table, column, random.word());
}
