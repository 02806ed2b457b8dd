// The tables behind cuRAND's Sobol generators and states. cuRAND keeps a direction number's first
// digit in its highest bit, and scrambles the numbers themselves, so that a state needs only XORs.
#pragma once

#include <vector>

#include "gpurand/sobol.hpp"

namespace gpurand::detail::stand_in {

template <class Word>
inline constexpr unsigned digits_in = 8 * sizeof(Word);

// Each dimension has a column: a direction number for each digit, and then its word of point 0,
// which cuRAND calls the scramble constant.
template <class Word>
inline constexpr std::size_t words_per_column = digits_in<Word> + 1;
template <class Word>
std::vector<Word> sobol_columns(unsigned dimensions, bool scrambled);

// Poisson counts with the law of poisson_table, in an order that a word keeps. Each entry but the
// last is the first word of one more count, and the last is the count of the words before them all.
std::vector<uint32_t> poisson_steps(double mean);

}  // namespace gpurand::detail::stand_in
