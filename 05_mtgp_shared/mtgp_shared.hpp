// Lesson 05: MTGP32, the Mersenne Twister for GPUs of Mutsuo Saito and Makoto Matsumoto, where all
// the threads of a block draw from one state. Every float is uniform in (0, 1].
#pragma once

#include <curand_mtgp32.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cuda_check.hpp"
#include "cuda_stream_order.hpp"

namespace mtgp_shared {

inline constexpr unsigned max_blocks = CURAND_NUM_MTGP32_PARAMS;  // a parameter set each: 200
inline constexpr unsigned live_words = MTGPDC_N;                  // the recurrence's length: 351
inline constexpr unsigned ring_words = MTGP32_STATE_SIZE;         // cuRAND keeps them in 1024
inline constexpr unsigned table_size = TBL_SIZE;                  // 16
// Word i + 351 is made from words up to i + 93, so 258 can be made at once. cuRAND allows 256.
inline constexpr unsigned max_threads = 256;

// The value of curand_uniform: from 2^-33 up to and including 1.
__host__ __device__ inline float to_uniform(std::uint32_t word) {
  return static_cast<float>(word) * 0x1p-32F + 0x1p-33F;
}

// steps/states.cpp: cuRAND's own states, one for each block. Only 32 bits of the seed count.
class States {
 public:
  explicit States(std::uint64_t seed, unsigned blocks = max_blocks);

  // The states as a kernel's argument. Refuses a launch that the generator can't serve.
  template <class Generator>
  curandStateMtgp32* for_launch(dim3 grid, dim3 block) {
    require_shape(grid, block, blocks(), Generator::min_threads);
    return states_.data();
  }

  // Keeps launches in different CUDA streams from drawing the same numbers. Every function of this
  // lesson calls its wait() before a launch and its record() afterwards, and yours should too.
  CudaStreamOrder& order() { return order_; }

  unsigned blocks() const { return static_cast<unsigned>(states_.size()); }
  std::size_t state_bytes() const { return states_.bytes() + parameters_.bytes(); }

  static void require_shape(dim3 grid, dim3 block, unsigned states, unsigned min_threads);

 private:
  DeviceArray<curandStateMtgp32> states_;
  DeviceArray<mtgp32_kernel_params> parameters_;
  CudaStreamOrder order_;
};

unsigned require_blocks(unsigned blocks);  // returns them, if they are 1 to max_blocks
const mtgp32_params_fast& parameter_set(unsigned index);

// Steps 1, 2 and 4 are three ways for a kernel to draw the same numbers from the same states. Every
// template below exists for all three. A kernel of your own includes the header named here.
class StockGenerator;   // steps/1_stock_generator.cuh
class SharedGenerator;  // steps/2_shared_generator.cuh

// steps/3_own_kernel.cu: where each thread of the grid ends after `steps` steps of -1 or 1.
void random_walks(States& states, dim3 grid, dim3 block, unsigned steps, std::int64_t* ends,
                  cudaStream_t cuda_stream = nullptr);

class TunedGenerator;  // steps/4_tuned_generator.cuh

// steps/fill.cu: with T threads in the grid, element i is draw i / T of thread i mod T. Every
// thread draws equally often, so a fill uses up a multiple of T words.
template <class Generator>
void fill(States& states, float* out, std::size_t n, cudaStream_t cuda_stream = nullptr,
          unsigned threads = max_threads);

// fill() with states of its own, in the shape of the other lessons' steps.
template <class Generator>
class Filler {
 public:
  explicit Filler(std::uint64_t seed, unsigned blocks = max_blocks) : states_(seed, blocks) {}
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr) {
    mtgp_shared::fill<Generator>(states_, out, n, cuda_stream);
  }
  std::size_t state_bytes() const { return states_.state_bytes(); }

 private:
  States states_;
};

// steps/fold_draws.cu: each of blocks() x 256 threads folds `draws` words into its element of
// `out`. Storing nothing else, it times the generator alone.
template <class Generator>
void fold_draws(States& states, std::uint64_t draws, std::uint32_t* out,
                cudaStream_t cuda_stream = nullptr);

// The static shared memory of that kernel, all of which is the generator's.
template <class Generator>
std::size_t shared_bytes();

// The factor is odd, so the result changes with any one word, and it depends on their order.
__host__ __device__ inline std::uint32_t fold(std::uint32_t folded, std::uint32_t word) {
  return folded * 31 + word;
}

// steps/reference.cpp: the sequence of one block, a word at a time on the CPU.
class SerialMtgp32 {
 public:
  SerialMtgp32(std::uint64_t seed, unsigned block);
  std::uint32_t next();

 private:
  const mtgp32_params_fast* parameters_;
  std::array<std::uint32_t, live_words> words_{};
  unsigned oldest_ = 0;
};

// What the three functions above give, call after call, on the CPU.
class Reference {
 public:
  explicit Reference(std::uint64_t seed, unsigned blocks = max_blocks,
                     unsigned threads = max_threads);
  void fill(float* out, std::size_t n);
  std::vector<std::uint32_t> fold_draws(std::uint64_t draws);
  std::vector<std::int64_t> random_walks(unsigned steps);
  // The raw words of one endless fill: each call goes on where the last one stopped.
  void next_words(std::uint32_t* out, std::size_t n);

 private:
  std::uint32_t next();

  std::vector<SerialMtgp32> blocks_;
  unsigned threads_;
  unsigned block_ = 0, thread_ = 0;  // whose turn it is
};

}  // namespace mtgp_shared
