// Joe and Kuo's direction numbers, as binary fractions with the first digit in the highest bit.
#pragma once

#include <vector>

namespace gpurand::detail {

// Each dimension has as many numbers as a Word has bits. It is unsigned, or unsigned long long.
template <class Word>
std::vector<Word> sobol_directions(unsigned dimensions);

}  // namespace gpurand::detail
