// Building the tables of `discrete` and of Sobol points, and the bulk fills of permutations and of
// Sobol points. Link gpurand::fill. This header needs no CUDA header.
//
// A table is built on the host, with the same bits on every machine. It is yours, and a GPU needs
// a copy in its own memory.
#pragma once

#include "detail/std_vector.hpp"
#include "fill.hpp"
#include "permutation.hpp"
#include "sobol.hpp"

namespace gpurand {

// For discrete<T>, which then gives item i in proportion to weights[i]. Each probability is rounded
// to a multiple of 2^-32 for uint32_t, or of 2^-53 for int64_t, and a weight of 0 stays 0.
template <class T = uint32_t>
std::vector<T> alias_table(const double* weights, std::size_t count);

// For discrete<T>, which then gives Poisson counts of this mean, rounded in the same way.
template <class T = uint32_t>
std::vector<T> poisson_table(double mean);

// The sizes of those tables, or 0 where the argument would be refused.
std::size_t alias_table_size(std::size_t count);
std::size_t poisson_table_size(double mean);

// For sobol_axis and fill_sobol. It also serves any smaller number of dimensions.
std::vector<uint32_t> sobol_table(unsigned dimensions);

// out[i] is element at.index + i of permutation(at.seed, at.stream, size). With n below size, that
// is a sample without replacement. For uint32_t, size is at most 2^32.
void fill_permutation(position at, uint64_t size, uint32_t* out, std::size_t n, target on);
void fill_permutation(position at, uint64_t size, int64_t* out, std::size_t n, target on);
inline void fill_permutation(position at, uint64_t size, long long* out, std::size_t n, target on) {
  detail::memory_barrier();
  fill_permutation(at, size, reinterpret_cast<int64_t*>(out), n, on);
  detail::memory_barrier();
}

// Combine them with |.
enum sobol_option : unsigned {
  sobol_plain = 0,
  sobol_scrambled = 1,     // by at.seed and at.stream
  sobol_normal = 2,        // standard normals in place of uniforms
  sobol_by_dimension = 4,  // out[dimension * n + i] in place of out[i * dimensions + dimension]
};

// Writes n points, and so n * dimensions values. The first is point number at.index.
void fill_sobol(position at, const uint32_t* table, unsigned dimensions, unsigned options,
                float* out, std::size_t n, target on);
void fill_sobol(position at, const uint32_t* table, unsigned dimensions, unsigned options,
                double* out, std::size_t n, target on);

}  // namespace gpurand
