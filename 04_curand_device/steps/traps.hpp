// Lesson 04's traps, as kernels. Don't copy them: each one is wrong on purpose.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "curand_device.hpp"

namespace curand_device {

// Which argument of curand_init is the thread's number. The other two are 0.
enum class ToldApart { by_subsequence, by_seed, by_offset };

// The first `words` words of each thread, one thread after another.
std::vector<std::uint32_t> words_of_threads(ToldApart how, unsigned threads, unsigned words);

// One uniform from each of n states in device memory, which stay as they were.
std::vector<float> draw_without_write_back(const Xorwow* states, std::size_t n);

}  // namespace curand_device
