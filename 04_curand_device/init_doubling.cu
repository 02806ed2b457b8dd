// Set-up by doubling. State i + k is state i after a jump of k subsequences, so k finished states
// give the next k with one jump each, where curand_init takes up to three for every base-4 digit of
// i. The price is a dependence on the fields of cuRAND's XORWOW state, which a test watches.
#include <algorithm>

#include "curand_device.hpp"

namespace curand_device {
namespace {

// A jump changes only the five words v[] of a state, and is linear in their bits: the jump of a ^ b
// is the jump of a ^ the jump of b. So the jumps of all one-digit states give the jump of any.
constexpr unsigned words = 5;
constexpr unsigned digit_bits = 4;
constexpr unsigned digit_values = 1 << digit_bits;
constexpr unsigned digits_per_word = 32 / digit_bits;
constexpr unsigned digits = words * digits_per_word;
constexpr unsigned table_entries = digits * digit_values;  // one for each thread of a block

// The 16 values of a digit lie in 16 banks, so a warp's look-ups never conflict.
using JumpTable = unsigned[digits][words][digit_values];

constexpr std::size_t first_states = 4096;  // so few that a launch costs more than curand_init
constexpr std::size_t max_blocks = 128;     // about one a multiprocessor, since each builds a table

__device__ void build_table(JumpTable& table, std::size_t k) {
  const unsigned digit = threadIdx.x / digit_values, value = threadIdx.x % digit_values;
  Xorwow state{};
  for (unsigned w = 0; w < words; ++w) {
    if (w == digit / digits_per_word) state.v[w] = value << (digit % digits_per_word * digit_bits);
  }
  skipahead_sequence(k, &state);
  for (unsigned w = 0; w < words; ++w) table[digit][w][value] = state.v[w];
  __syncthreads();  // every thread reads entries that others wrote
}

// [jump]
__device__ Xorwow jump(const JumpTable& table, const Xorwow& from) {
  Xorwow to{};
  to.d = from.d;
#pragma unroll
  for (unsigned digit = 0; digit < digits; ++digit) {
    const unsigned word = from.v[digit / digits_per_word];
    const unsigned value = (word >> (digit % digits_per_word * digit_bits)) % digit_values;
    for (unsigned w = 0; w < words; ++w) to.v[w] ^= table[digit][w][value];
  }
  return to;
}
// [/jump]

__global__ void __launch_bounds__(table_entries)
    jump_states(Xorwow* states, std::size_t k, std::size_t count) {
  __shared__ JumpTable table;
  build_table(table, k);
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    states[k + i] = jump(table, states[i]);
  }
}

}  // namespace

// [rounds]
void init_doubling(std::uint64_t seed, Xorwow* states, std::size_t n, cudaStream_t cuda_stream) {
  init_per_state(seed, states, std::min(n, first_states), cuda_stream);
  for (std::size_t k = first_states; k < n; k *= 2) {
    const std::size_t count = std::min(k, n - k);
    const auto blocks = static_cast<unsigned>(std::min(count / table_entries + 1, max_blocks));
    jump_states<<<blocks, table_entries, 0, cuda_stream>>>(states, k, count);
    CUDA_CHECK(cudaGetLastError());
  }
}
// [/rounds]

}  // namespace curand_device
