#include <map>
#include <numeric>

#include "checker.hpp"
#include "word_source.hpp"

void shuffle(course::WordSource& source, int* items, std::size_t n);
void deal(course::WordSource& source, int* items, std::size_t n, std::size_t k);

namespace course {
namespace {

using Items = std::vector<int>;

Items in_order(std::size_t n) {
  Items items(n);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

Verdict holds_every_item(Items items) {
  std::sort(items.begin(), items.end());
  const bool whole = items == in_order(items.size());
  return verdict(whole, "an item lost or doubled", "each item once");
}

// Each of the ways to begin with k of the n items must come up equally often.
Verdict beginnings_are_fair(std::size_t n, std::size_t k, const std::function<void(int*)>& mix) {
  constexpr std::size_t tries = 120000;
  const auto as_number = [&](const Items& items) {
    return std::accumulate(items.data(), items.data() + k, 0,
                           [](int digits, int item) { return 10 * digits + item + 1; });
  };
  std::map<int, std::size_t> counts;
  Items items = in_order(n);
  do {
    counts[as_number(items)] = 0;
  } while (std::next_permutation(items.begin(), items.end()));
  const double each = 1 / static_cast<double>(counts.size());

  for (std::size_t i = 0; i < tries; ++i) {
    std::iota(items.begin(), items.end(), 0);
    mix(items.data());
    ++counts[as_number(items)];
  }
  for (const auto& [order, count] : counts) {
    Verdict share = share_matches(count, tries, each);
    share.seen += format(" for the order %d", order);
    if (!share.passed()) return share;
  }
  return verdict(true, "all equally often", "");
}

Verdict nothing_lost(Seed seed) {
  WordSource source(seed);
  return for_each("n", {5, 0, 1, 2, 1000}, [&](std::size_t n) {
    const GuardedBuffer<int> shuffled(Memory::cpu, in_order(n)), dealt(Memory::cpu, in_order(n));
    shuffle(source, shuffled.data(), n);
    deal(source, dealt.data(), n, n / 2);
    return all_of({holds_every_item(shuffled.values()), holds_every_item(dealt.values())}, "whole");
  });
}

Verdict orders_are_fair(Seed seed) {
  WordSource source(seed);
  return for_each("n", {5, 2, 3}, [&](std::size_t n) {
    return beginnings_are_fair(n, n, [&](int* items) { shuffle(source, items, n); });
  });
}

// A fair shuffle leaves one item in its place on average, with a variance of 1, whatever n is.
Verdict long_list_is_mixed(Seed seed) {
  constexpr std::size_t n = 1000, tries = 400;
  const auto shuffled = [](Seed s) {
    WordSource source(s);
    Items items = in_order(n);
    shuffle(source, items.data(), n);
    return items;
  };
  double unmoved = 0;
  for (std::size_t i = 0; i < tries; ++i) {
    const Items items = shuffled(seed + i);
    for (std::size_t place = 0; place < n; ++place)
      unmoved += items[place] == static_cast<int>(place);
  }
  Verdict average = within_error_bar(unmoved / tries, 1, 1 / std::sqrt(tries));
  average.seen += " of 1,000 items in their old places, on average";
  return all_of({average, follows_seed(seed, shuffled)}, "mixed");
}

Verdict hands_are_fair(Seed seed) {
  WordSource source(seed);
  return for_each("6 items and k", {2, 1}, [&](std::size_t k) {
    return beginnings_are_fair(6, k, [&](int* items) { deal(source, items, 6, k); });
  });
}

Verdict deal_is_cheap(Seed seed) {
  constexpr std::size_t words_per_number = 2;
  Items items = in_order(1000000);
  return for_each("a million items and k", {5, 1000}, [&](std::size_t k) {
    WordSource source(seed);
    source.allow_words(2 * k * words_per_number);
    deal(source, items.data(), items.size(), k);
    return verdict(true, "few draws", "");
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"no item is lost or doubled", 3, nothing_lost},
          {"every order of a few items is equally likely", 1, orders_are_fair},
          {"a long list is well mixed, and follows the seed", 2, long_list_is_mixed},
          {"every hand is equally likely", 2, hands_are_fair},
          {"a small hand takes few draws", 2, deal_is_cheap}};
}

}  // namespace course
