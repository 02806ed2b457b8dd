#include <chrono>
#include <thread>

#include "checker.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"

void fill_and_wait(curandGenerator_t generator, float* out, std::size_t n,
                   cudaStream_t cuda_stream);

namespace course {
namespace {

enum class Choice { zero, created, per_thread, legacy };

constexpr std::size_t size = 1000;

// Makes a card's work late, so that a host that does not wait for it reads too early.
void dawdle(void* /*unused*/) {
  if (!practice::active) std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

// One call, after some work of the caller's and some of another host thread's.
class Call {
 public:
  Call(Seed seed, Choice choice) {
    start_new_history();
    float* out = nullptr;
    CUDA_CHECK(cudaMallocHost(&out, size * sizeof(float)));
    out_.reset(out, cudaFreeHost);
    // Another host thread's own CUDA stream is a blocking one, like this.
    cudaStream_t blocking = nullptr;
    CUDA_CHECK(cudaStreamCreate(&blocking));
    blocking_.reset(blocking, cudaStreamDestroy);
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    generator_.reset(generator, curandDestroyGenerator);
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    // A first call sets the generator up and loads kernels, and the waits in that hide a race.
    CUDA_CHECK(curandGenerateUniform(generator, out, size));
    CUDA_CHECK(cudaDeviceSynchronize());
    std::fill_n(out, size, NAN);

    const cudaStream_t handles[] = {nullptr, created_, cudaStreamPerThread, cudaStreamLegacy};
    cudaStream_t cuda_stream = handles[static_cast<int>(choice)];
    cudaStream_t meant = choice == Choice::zero ? cudaStreamPerThread : cuda_stream;
    CUDA_CHECK(cudaLaunchHostFunc(meant, dawdle, nullptr));
    CUDA_CHECK(cudaMemsetAsync(out, poison_byte, size * sizeof(float), meant));
    earlier = practice::last_work();
    CUDA_CHECK(cudaLaunchHostFunc(blocking, dawdle, nullptr));
    others = practice::last_work();

    fill_and_wait(generator, out, size, cuda_stream);
    fill = practice::last_writer(out);
    values.assign(out, out + size);
    if (practice::active) return;
    // On a card, a fill that came too early shows once the earlier work has written over it.
    CUDA_CHECK(cudaDeviceSynchronize());
    values.insert(values.end(), out, out + size);
  }

  practice::Work earlier, others, fill;
  std::vector<float> values;  // as the host reads them at once

 private:
  CudaStream created_;
  std::shared_ptr<float> out_;
  std::shared_ptr<CUstream_st> blocking_;
  std::shared_ptr<curandGenerator_st> generator_;
};

Verdict for_choices(Seed seed, std::initializer_list<Choice> choices,
                    Verdict (*judge)(const Call&)) {
  const char* const names[] = {"CUDA stream 0", "a CUDA stream that the caller created",
                               "cudaStreamPerThread", "cudaStreamLegacy"};
  for (const Choice choice : choices) {
    const Verdict result = judge(Call(seed, choice));
    if (!result.passed()) return with(names[static_cast<int>(choice)], result);
  }
  return verdict(true, "every choice holds", "");
}

Verdict in_order(const Call& call) {
  if (!practice::active) return in_range(call.values, above_zero_to_one);
  return all_of({verdict(practice::ends_before(call.earlier, call.fill),
                         "a fill that may start before the caller's earlier work ends",
                         "one after the other"),
                 verdict(practice::host_waited_for(call.fill),
                         "a return while the fill may still be running", "a wait for the fill"),
                 in_range(call.values, above_zero_to_one)},
                "in order");
}

Verdict leaves_others_alone(const Call& call) {
  return verdict(!practice::host_waited_for(call.others), "a wait for another host thread's work",
                 "a wait for the caller's CUDA stream alone");
}

Verdict named_ones_work(Seed seed) {
  return for_choices(seed, {Choice::created, Choice::per_thread, Choice::legacy}, in_order);
}

Verdict zero_works(Seed seed) { return for_choices(seed, {Choice::zero}, in_order); }

Verdict no_needless_wait(Seed seed) {
  return for_choices(seed, {Choice::zero, Choice::created, Choice::per_thread},
                     leaves_others_alone);
}

}  // namespace

std::vector<Check> checks() {
  return {{"the numbers are there after a call with a named CUDA stream", 3, named_ones_work},
          {"the numbers are there after a call with CUDA stream 0", 1, zero_works},
          {"a call does not wait for other host threads", 2, on_practice_gpu(no_needless_wait)}};
}

}  // namespace course
