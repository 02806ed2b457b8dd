// Lesson 04: cuRAND's device API, where every thread draws from a state of its own.
// State i is always subsequence i of the seed, and every float is uniform in (0, 1].
// A class's fills run in the order of the calls, even in different CUDA streams. Where you pass
// states to a function or to a kernel of your own, keeping that order is up to you.
#pragma once

#include <curand_kernel.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "cuda_check.hpp"
#include "cuda_stream_order.hpp"

namespace curand_device {

// Every template below exists for these three states.
using Xorwow = curandStateXORWOW_t;  // also known as curandState
using Mrg32k3a = curandStateMRG32k3a_t;
using Philox = curandStatePhilox4_32_10_t;

inline constexpr unsigned threads_per_block = 256;

// The blocks that give `threads` threads, rounded up.
inline unsigned blocks_for(std::size_t threads) {
  constexpr std::size_t max_threads = std::size_t{INT32_MAX} * threads_per_block;
  if (threads > max_threads) {
    throw std::out_of_range(std::to_string(threads) + " threads exceed a grid's limit of " +
                            std::to_string(max_threads));
  }
  return static_cast<unsigned>((threads + threads_per_block - 1) / threads_per_block);
}

inline std::size_t require_states(std::size_t count) {
  if (count == 0) throw std::invalid_argument("0 states give no numbers: 1 or more are needed");
  return count;
}

// MRG32k3a combines two recurrences, and cuRAND starts both from multiples of the two salted halves
// of the seed. Seven seeds start one of them at zero, where it stays. Other states take any seed.
template <class State>
void require_sound_seed(std::uint64_t seed) {
  if (!std::is_same_v<State, Mrg32k3a>) return;
  const std::uint64_t salted = seed ^ 0xAAAAAAAA55555555;
  for (const std::uint64_t modulus : {4294967087U, 4294944443U}) {
    if ((salted >> 32) % modulus == 0 && (salted & UINT32_MAX) % modulus == 0) {
      throw std::invalid_argument("seed " + std::to_string(seed) +
                                  " is degenerate for MRG32k3a, whose recurrence it starts at zero:"
                                  " choose another");
    }
  }
}

struct Position {
  std::uint64_t seed, subsequence, offset;
};

template <class State>
void require_sound_position(Position at) {
  require_sound_seed<State>(at.seed);
  if (std::is_same_v<State, Mrg32k3a> && at.subsequence >= std::uint64_t{1} << 51) {
    throw std::out_of_range("MRG32k3a has 2^51 subsequences, and none numbered " +
                            std::to_string(at.subsequence));
  }
}

// Step 1: the n raw words from one position on.
template <class State>
void words_at(Position at, std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

// steps/init_per_state.cu, the set-up of steps 2 to 4: makes n states in device memory.
template <class State>
void init_per_state(std::uint64_t seed, State* states, std::size_t n,
                    cudaStream_t cuda_stream = nullptr);

// Step 2: element i comes from state i, so a fill takes at most `size` elements.
class StatePerElement {
 public:
  StatePerElement(std::uint64_t seed, std::size_t size);
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  std::size_t state_bytes() const { return states_.bytes(); }

 private:
  DeviceArray<Xorwow> states_;
  CudaStreamOrder order_;
};

// Step 3: element i comes from state i mod `count`. Both give the same numbers.
void fill_in_place(Xorwow* states, std::size_t count, float* out, std::size_t n,
                   cudaStream_t cuda_stream = nullptr);
void fill_local_copy(Xorwow* states, std::size_t count, float* out, std::size_t n,
                     cudaStream_t cuda_stream = nullptr);

// Step 4: element i comes from state (i / pool_group) mod `size`, for any n. The numbers depend on
// the size, so record it with the seed.
inline constexpr unsigned pool_group = 4;  // the floats in one 16-byte store

template <class State>
class StatePool {
 public:
  StatePool(std::uint64_t seed, std::size_t size);
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

  State* states() { return states_.data(); }  // in device memory, for kernels of your own
  std::size_t size() const { return states_.size(); }
  std::size_t state_bytes() const { return states_.bytes(); }

 private:
  DeviceArray<State> states_;
  CudaStreamOrder order_;
};

// States for each multiprocessor. A kernel that computes needs many threads to hide its latencies.
// A XORWOW fill is bound by memory, and was measured fastest with few, on an H100 and an H200.
inline constexpr std::size_t states_to_compute = 1024, states_to_store = 256;

template <class State>
inline constexpr std::size_t states_to_fill =
    std::is_same_v<State, Xorwow> ? states_to_store : states_to_compute;

// A size that gives every multiprocessor of the current card the same work.
std::size_t pool_size_for_card(std::size_t states_per_multiprocessor = states_to_compute);

// Step 5: a quicker way to the states that init_per_state makes.
void init_doubling(std::uint64_t seed, Xorwow* states, std::size_t n,
                   cudaStream_t cuda_stream = nullptr);

// steps/reference.cpp: the same numbers on the CPU.
template <class State>
std::vector<std::uint32_t> reference_words(Position at, std::size_t n);

template <class State>
std::vector<State> reference_states(std::uint64_t seed, std::size_t n);

// Element i comes from state (i / group) mod `size`. The group is pool_group for a StatePool, and
// 1 for the other steps.
template <class State>
class Reference {
 public:
  Reference(std::uint64_t seed, std::size_t size, unsigned group);
  void fill(float* out, std::size_t n);
  // The raw words of one endless fill: each call goes on where the last one stopped.
  void next_words(std::uint32_t* out, std::size_t n);

 private:
  State& next_owner();

  std::vector<State> states_;
  unsigned group_;
  std::size_t owner_ = 0;  // the state whose turn it is,
  unsigned drawn_ = 0;     // and how much of its group it has drawn
};

// The raw words of an endless StatePerElement's first fill: word 0 of every subsequence in turn.
class FirstWords {
 public:
  explicit FirstWords(std::uint64_t seed);
  void next_words(std::uint32_t* out, std::size_t n);

 private:
  Xorwow state_{};
};

}  // namespace curand_device
