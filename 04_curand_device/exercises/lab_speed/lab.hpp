// What the lab's functions work with. README.md explains each part.
#pragma once

#include <curand_kernel.h>

#include <cstddef>
#include <cstdint>
#include <vector>

inline constexpr std::size_t sector_bytes = 32;

// One thread's part in a load or a store: the bytes from `address` to address + bytes - 1.
struct Access {
  std::uintptr_t address;
  std::size_t bytes;
};

enum class Trip { load_state, save_state, store, store4 };

struct Note {
  Trip trip;
  std::size_t thread, index;
};

// The trips to memory of one launch, for the checker to read afterwards.
struct Notebook {
  struct Stop {};

  Note* notes;
  unsigned long long room, used;
};

// A fill of n floats by `threads` threads, which have a state each. Without a notebook, each
// function is just the load or the store that it names.
class Fill {
 public:
  Fill(curandState* states, std::size_t thread_count, float* out, std::size_t size,
       Notebook* notebook = nullptr)
      : threads(thread_count), n(size), states_(states), out_(out), notebook_(notebook) {}

  std::size_t threads, n;

  __host__ __device__ curandState load_state(std::size_t thread) const {
    note(Trip::load_state, thread, thread < threads);
    return states_[thread];
  }
  __host__ __device__ void save_state(std::size_t thread, const curandState& state) const {
    note(Trip::save_state, thread, thread < threads);
    states_[thread] = state;
  }
  __host__ __device__ void store(std::size_t i, float value) const {
    note(Trip::store, i, i < n);
    out_[i] = value;
  }
  // Elements i to i + 3 in one instruction. address(i) must be a multiple of 16.
  __host__ __device__ void store4(std::size_t i, float4 values) const {
    note(Trip::store4, i, i < n && n - i >= 4);
    *reinterpret_cast<float4*>(out_ + i) = values;
  }
  __host__ __device__ std::uintptr_t address(std::size_t i) const {
    return reinterpret_cast<std::uintptr_t>(out_) + i * sizeof(float);
  }

  // For the launch.
  bool has_notebook() const { return notebook_ != nullptr; }
  __host__ __device__ void drop_notebook() { notebook_ = nullptr; }

 private:
  __host__ __device__ void note([[maybe_unused]] Trip trip, [[maybe_unused]] std::size_t index,
                                [[maybe_unused]] bool is_inside) const {
#ifdef __CUDA_ARCH__
    if (notebook_ == nullptr) return;
    const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const unsigned long long line = atomicAdd(&notebook_->used, 1ull);
    if (line < notebook_->room) notebook_->notes[line] = {trip, thread, index};
    if (is_inside && line < notebook_->room) return;
    // The launch ends here, before a stray store can damage the notes.
#ifdef COURSE_PRACTICE_GPU
    throw Notebook::Stop{};
#else
    __trap();
#endif
#endif
  }

  curandState* states_;
  float* out_;
  Notebook* notebook_;
};
