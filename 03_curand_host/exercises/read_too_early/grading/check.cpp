#include <chrono>
#include <future>

#include "checker.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"

void add_noise(curandGenerator_t generator, float* noise, float* values, std::size_t n,
               cudaStream_t cuda_stream);

namespace course {
namespace {

// Holds a CUDA stream up while it lives, which turns a race into a certainty. It gives way by
// itself after a while, so that an answer that waits for that stream still finishes. The practice
// GPU needs none, since it finds a race in whatever order the work runs.
class Roadblock {
 public:
  explicit Roadblock(cudaStream_t cuda_stream) {
    if (practice::active) return;
    CUDA_CHECK(cudaLaunchHostFunc(cuda_stream, wait_for_lifting, &lifted_));
  }
  ~Roadblock() {
    lift_.set_value();
    cudaDeviceSynchronize();
  }

 private:
  static void wait_for_lifting(void* lifted) {
    static_cast<std::future<void>*>(lifted)->wait_for(std::chrono::milliseconds(500));
  }
  std::promise<void> lift_;
  std::future<void> lifted_ = lift_.get_future();
};

class Caller {
 public:
  Caller(Seed seed, std::size_t n) : noise_(n), values_(n), seen_(n) {
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    generator_.reset(generator, curandDestroyGenerator);
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    // A first call sets the generator up and loads kernels, and the waits in that hide a race.
    queue_call(first_cuda_stream_, Earlier::done);
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  std::vector<float> call_with_default_stream_busy() {
    {
      const Roadblock roadblock(nullptr);
      queue_call(cuda_stream_, Earlier::done);
      CUDA_CHECK(cudaStreamSynchronize(cuda_stream_));
    }
    return seen_.to_host();
  }

  std::vector<float> call_with_own_stream_busy() {
    {
      const Roadblock roadblock(cuda_stream_);
      queue_call(cuda_stream_, Earlier::queued);
      CUDA_CHECK(cudaStreamSynchronize(nullptr));
    }
    return seen_.to_host();
  }

 private:
  enum class Earlier { done, queued };

  // The caller's earlier work leaves NaNs in the scratch memory, and its later work reads the sums.
  void queue_call(cudaStream_t cuda_stream, Earlier earlier) {
    start_new_history();
    CUDA_CHECK(cudaMemsetAsync(noise_.data(), poison_byte, noise_.bytes(), cuda_stream));
    CUDA_CHECK(cudaMemsetAsync(values_.data(), 0, values_.bytes(), cuda_stream));
    if (earlier == Earlier::done) CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
    add_noise(generator_.get(), noise_.data(), values_.data(), values_.size(), cuda_stream);
    CUDA_CHECK(cudaMemcpyAsync(seen_.data(), values_.data(), values_.bytes(),
                               cudaMemcpyDeviceToDevice, cuda_stream));
  }

  CudaStream first_cuda_stream_, cuda_stream_;
  DeviceArray<float> noise_, values_, seen_;
  std::shared_ptr<curandGenerator_st> generator_;
};

constexpr std::size_t size = 10007;

Verdict ready_when_stream_is(Seed seed) {
  return for_each("n", {size, 1}, [&](std::size_t n) {
    return in_range(Caller(seed, n).call_with_default_stream_busy(), above_zero_to_one);
  });
}

Verdict after_earlier_work(Seed seed) {
  return in_range(Caller(seed, size).call_with_own_stream_busy(), above_zero_to_one);
}

Verdict two_calls_differ(Seed seed) {
  Caller caller(seed, size);
  const OneHistory both_calls;
  const auto first = caller.call_with_own_stream_busy();
  return all_of({looks_uniform(first), disjoint(first, caller.call_with_own_stream_busy())}, "new");
}

Verdict is_random(Seed seed) {
  return all_of(
      {two_calls_differ(seed),
       follows_seed(seed, [](Seed s) { return Caller(s, size).call_with_own_stream_busy(); })},
      "uniform, new, and decided by the seed");
}

}  // namespace

std::vector<Check> checks() {
  return {{"the noise is there once the caller's CUDA stream is done", 1, ready_when_stream_is},
          {"the noise is made after the caller's earlier work", 2, after_earlier_work},
          {"each call adds new uniform noise, which follows the seed", 3, is_random}};
}

}  // namespace course
