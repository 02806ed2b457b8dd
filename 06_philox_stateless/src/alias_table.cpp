// Builds the tables of distributions/discrete.hpp. The weights become whole shares of a power of
// two, and the rest is exact. Until then no product stands next to a sum, so that every compiler
// rounds alike.
#include <algorithm>
#include <numeric>

#include "checks.hpp"
#include "gpurand/detail/float_mode.hpp"
#include "gpurand/tables.hpp"

namespace gpurand {
namespace {

// The running total is rounded, and not each weight. So the shares add up exactly, errors don't
// pile up, and a weight of 0 gets nothing.
std::vector<uint64_t> whole_shares(const double* weights, std::size_t count, uint64_t total) {
  const auto is_weight = [](double w) { return detail::is_finite(w) && w >= 0; };
  const double* end = weights + count;
  if (const double* bad = std::find_if_not(weights, end, is_weight); bad != end) {
    throw error(errc::bad_weights, "see weight " + std::to_string(bad - weights));
  }
  const double largest = *std::max_element(weights, end);
  if (largest == 0) throw error(errc::bad_weights);
  const auto add = [&](double sum, double w) { return sum + w / largest; };  // never overflows
  const double sum = std::accumulate(weights, end, 0.0, add);

  std::vector<uint64_t> shares(alias_table_size(count) - 1);
  double running = 0;
  for (uint64_t i = 0, given = 0; i < count; given += shares[i++]) {
    running = add(running, weights[i]);
    shares[i] = std::llround(running / sum * static_cast<double>(total)) - given;
  }
  return shares;
}

// The counts that a Poisson table holds. Those beyond have less than 2^-54 of the probability.
struct poisson_window {
  explicit poisson_window(double mean) : mode(static_cast<uint32_t>(mean)) {
    const uint32_t reach = 9 * static_cast<uint32_t>(std::ceil(std::sqrt(mean))) + 16;
    first = mode - std::min(mode, reach);
    count = mode + reach - first + 1;
  }
  uint32_t mode, first, count;
};

// Neighbouring probabilities differ by a factor of mean / k, so none needs a factorial.
template <class T>
std::vector<T> make_poisson_table(double mean) {
  const auto [mode, first, count] = poisson_window(mean);
  std::vector<double> weights(count);
  weights[mode - first] = 1;
  for (uint32_t i = mode - first; i > 0; --i) weights[i - 1] = weights[i] * (first + i) / mean;
  for (uint32_t i = mode - first + 1; i < count; ++i) {
    weights[i] = weights[i - 1] * mean / (first + i);
  }
  std::vector<T> table = alias_table<T>(weights.data(), count);
  table.back() = first;
  return table;
}

}  // namespace

std::size_t alias_table_size(std::size_t count) {
  if (count == 0 || count > discrete<>::max_buckets) return 0;
  std::size_t buckets = 1;
  while (buckets < count) buckets *= 2;
  return buckets + 1;
}

template <class T>
std::vector<T> alias_table(const double* weights, std::size_t count) {
  if (alias_table_size(count) == 0) throw error(errc::bad_weights);
  detail::require_aligned(weights);
  constexpr int share_bits = sizeof(T) == 4 ? 32 : 53, unused_bits = 8 * sizeof(T) - share_bits;
  std::vector<uint64_t> shares = detail::in_usual_float_mode(
      [&] { return whole_shares(weights, count, uint64_t{1} << share_bits); });
  const uint64_t buckets = shares.size(), full = (uint64_t{1} << share_bits) / buckets;

  std::vector<T> table(buckets + 1);
  std::iota(table.begin(), table.end() - 1, 0);  // a full bucket is its own alias
  // Each bucket that is short is topped up by the first item that has too much. That may leave the
  // giver short in turn, and if the sweep has passed its bucket, it is served at once.
  for (uint64_t sweep = 0, giver = 0; sweep < buckets; ++sweep) {
    for (uint64_t taker = sweep; taker <= sweep && shares[taker] < full; taker = giver) {
      while (shares[giver] <= full) ++giver;
      table[taker] = static_cast<T>(shares[taker] * buckets << unused_bits | giver);
      shares[giver] -= full - shares[taker];
      shares[taker] = full;
    }
  }
  return table;
}

std::size_t poisson_table_size(double mean) {
  if (!detail::is_finite_from_zero(mean) || mean > detail::largest_count_parameter) return 0;
  return alias_table_size(detail::in_usual_float_mode([&] { return poisson_window(mean).count; }));
}

template <class T>
std::vector<T> poisson_table(double mean) {
  if (poisson_table_size(mean) == 0) throw error(errc::bad_poisson);
  return detail::in_usual_float_mode([&] { return make_poisson_table<T>(mean); });
}

template std::vector<uint32_t> alias_table(const double*, std::size_t);
template std::vector<int64_t> alias_table(const double*, std::size_t);
template std::vector<long long> alias_table(const double*, std::size_t);
template std::vector<uint32_t> poisson_table(double);
template std::vector<int64_t> poisson_table(double);
template std::vector<long long> poisson_table(double);

}  // namespace gpurand
