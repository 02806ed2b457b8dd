// Where a generator runs: on the host, or in a CUDA stream. Unlike the library's fills, a generator
// of cuRAND's may allocate, so its place keeps the tables that its calls read.
#pragma once

#include <cuda_runtime_api.h>

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "gpurand/target.hpp"

namespace gpurand::detail::stand_in {

// Freeing it waits for the work on the GPU, which may still read it.
struct free_on_gpu {
  void operator()(void* memory) const;
};
using gpu_memory = std::unique_ptr<void, free_on_gpu>;

// The copy is complete on return. It waits for no queued work, and is no part of any capture.
gpu_memory copy_to_gpu(const void* data, std::size_t bytes);

// Words that never change, in the memory of a place.
template <class Word>
struct table {
  std::shared_ptr<const Word> words;
  std::size_t size = 0;
};

class place {
 public:
  explicit place(target on) : on_(on) {}

  target on() const { return on_; }
  bool is_gpu() const { return on_.where == target::kind::gpu; }
  bool is_capturing() const;
  void set_cuda_stream(cudaStream_t cuda_stream) { on_.cuda_stream = cuda_stream; }

  template <class Word>
  table<Word> copy_of(std::vector<Word> words) const {
    const std::size_t size = words.size();
    if (is_gpu()) {
      const std::shared_ptr<void> copy = copy_to_gpu(words.data(), size * sizeof(Word));
      return {std::static_pointer_cast<const Word>(copy), size};
    }
    const auto owner = std::make_shared<std::vector<Word>>(std::move(words));
    return {{owner, owner->data()}, size};
  }

  // A graph may be replayed at any time, so what it reads must last as long as the generator.
  void keep_if_capturing(std::shared_ptr<const void> read);

  // The table that make(mean) gives, for a call that reads it. Those of the latest means are kept.
  const table<uint32_t>& table_for(double mean, std::vector<uint32_t> (*make)(double));

 private:
  target on_;
  std::map<double, table<uint32_t>> by_mean_;
  std::size_t words_by_mean_ = 0;
  std::set<std::shared_ptr<const void>> read_by_graphs_;
};

}  // namespace gpurand::detail::stand_in
