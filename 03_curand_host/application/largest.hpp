// The largest of n values in device memory, found in the two ways in which a kernel's threads can
// combine their results. Both throw std::invalid_argument unless n is 1 to 2^31 - 1.
#pragma once

#include <cstddef>

namespace curand_host {

float largest_by_tree(const float* values, std::size_t n);
float largest_by_shuffles(const float* values, std::size_t n);

}  // namespace curand_host
