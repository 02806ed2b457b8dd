// Choices by weights that change from call to call, and so would not repay a table. They turn
// random numbers that you have filled into items, with the same result on a CPU and on a GPU.
// Link gpurand::fill. This header needs no CUDA header.
//
// The weights are relative, and every array lies in the target's memory. A weight is *bad* if it is
// negative, NaN or infinite, and -0.0 counts as 0. A float counts as the double of the same value.
#pragma once

#include "error.hpp"
#include "target.hpp"

namespace gpurand {

// With replacement. `weights` has `rows` rows of up to 2^31 `items`, one row after another.
// out[r * draws + j] is the item of row r at which the cumulative weights pass
// uniforms[r * draws + j] times their total. `out` may be the same memory as `uniforms`.
//
// A weight of 0 is never picked. The result is -1 for a uniform outside [0, 1), and in a row that
// has a bad weight or no positive one. Each weight is first rounded down, by less than
// items * 2^-61 of the row's largest.
void pick_by_weight(const float* weights, std::size_t rows, std::size_t items,
                    const double* uniforms, int64_t* out, std::size_t draws, target on);
void pick_by_weight(const double* weights, std::size_t rows, std::size_t items,
                    const double* uniforms, int64_t* out, std::size_t draws, target on);

// Without replacement. keys[i] is ordered like exponentials[i] / weights[i], to 50 bits of that
// quotient's fraction. The places of the k smallest keys, in order, are a sample of k. So one call
// serves any number of rows, with n weights in all. `keys` may take the place of `exponentials`.
//
// A weight of 0 gives INT64_MAX, which is above every other key. Otherwise a key is negative just
// if its weight or its exponential is bad.
void race_by_weight(const float* weights, const double* exponentials, int64_t* keys, std::size_t n,
                    target on);
void race_by_weight(const double* weights, const double* exponentials, int64_t* keys, std::size_t n,
                    target on);

}  // namespace gpurand
