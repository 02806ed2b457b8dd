// A shuffle is fair when each order comes from exactly one sequence of draws. Fisher and Yates
// choose among n items, then n - 1, and so on, which makes n! sequences for the n! orders.
#include <cstddef>
#include <utility>

#include "word_source.hpp"

// Moves k of the items, chosen at random, to the front. k is at most n.
void deal(course::WordSource& source, int* items, std::size_t n, std::size_t k) {
  for (std::size_t i = 0; i < k; ++i) {
    // Places 0 to i - 1 are final. The choice includes i, or no item could ever stay in its place.
    const std::size_t chosen = i + source.below(n - i);
    std::swap(items[i], items[chosen]);
  }
}

// Puts the items in a random order.
void shuffle(course::WordSource& source, int* items, std::size_t n) { deal(source, items, n, n); }
