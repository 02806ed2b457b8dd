// Set-up by doubling. curand_init makes every state from state 0, in up to three slow jumps for
// each base-4 digit of its number. But state k + i is state i after a jump of k subsequences, for
// every i. So k finished states give the next k with one jump each, and a table makes that one
// jump quick. The risk is that this uses the fields of cuRAND's XORWOW state, which a test watches.
// Run it alone: ./course run 04 --step 5
#include <algorithm>

#include "curand_device.hpp"

namespace curand_device {
namespace {

// A jump changes only the five words v[] of a state. Written in hexadecimal, they have 40 digits.
// A jump is made of shifts and XORs, so it can be done to each digit alone:
//
//   jump(0x3A7) = jump(0x300) ^ jump(0x0A0) ^ jump(0x007)
//
// There are only 40 places for a digit, and 16 digits. A table holds all 640 answers.
constexpr unsigned words = 5;
constexpr unsigned places_per_word = 8;
constexpr unsigned places = words * places_per_word;
constexpr unsigned digits = 16;
constexpr unsigned bits_per_digit = 4;

// table[place][w][digit] is word w after the jump, of a state that is 0 but for that one digit.
using JumpTable = unsigned[places][words][digits];
// The digit is the last index, since that puts the 16 entries which a warp may want at one time in
// 16 different banks of shared memory.

constexpr unsigned answers = places * digits;  // a block has one thread for each
constexpr std::size_t first_states = 4096;     // so few that a launch costs more than curand_init
constexpr std::size_t max_blocks = 128;  // about one a multiprocessor, since each builds a table

__device__ unsigned digit_at(const Xorwow& state, unsigned place) {
  const unsigned word = state.v[place / places_per_word];
  return (word >> (place % places_per_word * bits_per_digit)) % digits;
}

__device__ Xorwow state_with_one_digit(unsigned digit, unsigned place) {
  const unsigned word = digit << (place % places_per_word * bits_per_digit);
  Xorwow state{};
  // A loop, because a computed index into v[] makes the compiler keep another copy in memory.
  for (unsigned w = 0; w < words; ++w) state.v[w] = w == place / places_per_word ? word : 0;
  return state;
}

// Each thread of the block asks cuRAND for one of the 640 answers.
__device__ void build_table(JumpTable& table, std::size_t distance) {
  const unsigned place = threadIdx.x / digits, digit = threadIdx.x % digits;
  Xorwow state = state_with_one_digit(digit, place);
  skipahead_sequence(distance, &state);  // cuRAND's own slow jump, by that many subsequences
  for (unsigned w = 0; w < words; ++w) table[place][w][digit] = state.v[w];
  __syncthreads();  // every thread reads answers that others wrote
}

// Looks up the answer for each of the state's 40 digits, and XORs the answers together.
__device__ Xorwow jump(const JumpTable& table, const Xorwow& from) {
  Xorwow to{};
  to.d = from.d;  // XORWOW's counter, which is the same at the start of every subsequence
#pragma unroll
  for (unsigned place = 0; place < places; ++place) {
    const unsigned digit = digit_at(from, place);
    for (unsigned w = 0; w < words; ++w) to.v[w] ^= table[place][w][digit];
  }
  return to;
}

// The first `ready` states exist. This makes `count` more, each from the state `ready` before it.
__global__ void __launch_bounds__(answers)
    make_more_states(Xorwow* states, std::size_t ready, std::size_t count) {
  __shared__ JumpTable table;
  build_table(table, /*distance=*/ready);
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    states[ready + i] = jump(table, states[i]);
  }
}

void launch_round(Xorwow* states, std::size_t ready, std::size_t count, cudaStream_t cuda_stream) {
  const auto blocks = static_cast<unsigned>(std::min(count / answers + 1, max_blocks));
  CUDA_LAUNCH(make_more_states<<<blocks, answers, 0, cuda_stream>>>(states, ready, count));
}

}  // namespace

// [rounds]
// curand_init makes the first 4,096 states. Then each round doubles them: 8,192, 16,384 and so on.
void init_doubling(std::uint64_t seed, Xorwow* states, std::size_t n, cudaStream_t cuda_stream) {
  init_per_state(seed, states, std::min(n, first_states), cuda_stream);
  for (std::size_t ready = first_states; ready < n; ready *= 2) {
    const std::size_t count = std::min(ready, n - ready);  // the last round may need fewer
    launch_round(states, ready, count, cuda_stream);
  }
}
// [/rounds]

}  // namespace curand_device
