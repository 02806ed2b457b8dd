#include <deque>

#include "checker.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"

std::function<void(float*, std::size_t, cudaStream_t)> make_noise(curandGenerator_t generator);

namespace course {
namespace {

using practice::ends_before, practice::Work;

// On a card, fills must last long enough to overlap.
constexpr std::size_t size = practice::active ? 1000 : 1 << 22;
constexpr std::size_t most_fills = 8;

class Caller {
 public:
  explicit Caller(Seed seed) {
    start_new_history();
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    generator_.reset(generator, curandDestroyGenerator);
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    fill_ = make_noise(generator);
  }

  // Each fill has its own part of one array, which cannot be allocated between two fills because
  // that may wait.
  Work fill(cudaStream_t cuda_stream) {
    float* const out = values_.data() + fills_++ * size;
    const Work before = practice::last_work();
    fill_(out, size, cuda_stream);
    const Work work = practice::last_writer(out);
    if (work <= before && practice::active) {
      throw CheckFailure(
          "saw nothing write to the array, expected a call of curandGenerateUniform");
    }
    return work;
  }

  // Stands for any kernel of the caller's.
  Work other_work(cudaStream_t cuda_stream) {
    CUDA_CHECK(cudaMemsetAsync(others_.data() + other_works_++, 0, sizeof(int), cuda_stream));
    return practice::last_work();
  }

  cudaStream_t new_cuda_stream() { return cuda_streams_.emplace_back(); }

  std::vector<float> values() const { return slice(values_.to_host(), 0, fills_ * size); }

 private:
  DeviceArray<float> values_{most_fills * size};
  DeviceArray<int> others_{2 * most_fills};
  std::size_t fills_ = 0, other_works_ = 0;
  std::deque<CudaStream> cuda_streams_;
  std::shared_ptr<curandGenerator_st> generator_;
  std::function<void(float*, std::size_t, cudaStream_t)> fill_;
};

Verdict in_callers_order(Seed seed) {
  Caller caller(seed);
  return for_each("fill number", {1, 2, 3}, [&](std::size_t /*number*/) {
    CUDA_CHECK(cudaDeviceSynchronize());  // the order among the fills is the next check's business
    cudaStream_t cuda_stream = caller.new_cuda_stream();
    const Work earlier = caller.other_work(cuda_stream), fill = caller.fill(cuda_stream);
    const Work later = caller.other_work(cuda_stream);
    return verdict(ends_before(earlier, fill) && ends_before(fill, later),
                   "a fill that may overlap the caller's other work", "one after the other");
  });
}

// Three CUDA streams, A, B and C, take these turns.
constexpr char turns[most_fills + 1] = "AABACCBA";

std::vector<Work> fill_in_turns(Caller& caller) {
  const cudaStream_t cuda_streams[] = {caller.new_cuda_stream(), caller.new_cuda_stream(),
                                       caller.new_cuda_stream()};
  std::vector<Work> fills(most_fills);
  for (std::size_t i = 0; i < most_fills; ++i) fills[i] = caller.fill(cuda_streams[turns[i] - 'A']);
  return fills;
}

Verdict fills_take_turns(Seed seed) {
  Caller caller(seed);
  const std::vector<Work> fills = fill_in_turns(caller);
  for (std::size_t i = 1; i < most_fills; ++i) {
    if (ends_before(fills[i - 1], fills[i])) continue;
    return verdict(
        false,
        format("that fill %zu, in CUDA stream %c, may start before fill %zu, in %c, ends", i + 1,
               turns[i], i, turns[i - 1]),
        "one after the other");
  }
  return verdict(true, "in turn", "");
}

Verdict host_goes_on(Seed seed) {
  Caller caller(seed);
  const Work first = caller.fill(caller.new_cuda_stream());
  caller.fill(caller.new_cuda_stream());
  return verdict(!practice::host_waited_for(first), "the host wait for a fill",
                 "no wait by the host");
}

Verdict waits_for_nothing_else(Seed seed) {
  Caller caller(seed);
  cudaStream_t first = caller.new_cuda_stream();
  caller.fill(first);
  // The host thread's own CUDA stream is a blocking one, for which the default one would wait.
  const Work later = caller.other_work(first), unrelated = caller.other_work(cudaStreamPerThread);
  const Work fill = caller.fill(caller.new_cuda_stream());
  return verdict(!ends_before(later, fill) && !ends_before(unrelated, fill),
                 "a fill wait for other work in another CUDA stream",
                 "it to wait only for the previous fill");
}

Verdict survives_cuda_streams(Seed seed) {
  Caller caller(seed);
  const Work fill = caller.fill(CudaStream());
  return verdict(ends_before(fill, caller.fill(caller.new_cuda_stream())),
                 "two fills that may overlap", "one after the other");
}

Verdict leaves_no_event(Seed seed) {
  const std::size_t before = practice::live_events();
  {
    Caller caller(seed);
    for (int fills = 0; fills < 3; ++fills) caller.fill(caller.new_cuda_stream());
  }
  const std::size_t left = practice::live_events() - before;
  return verdict(left == 0, format("%zu left", left), "none");
}

Verdict same_as_in_one(Seed seed) {
  Caller in_three(seed);
  fill_in_turns(in_three);
  const std::vector<float> seen = in_three.values();

  Caller in_one(seed);
  cudaStream_t cuda_stream = in_one.new_cuda_stream();
  for (std::size_t i = 0; i < most_fills; ++i) in_one.fill(cuda_stream);
  return all_of({equal_values(seen, in_one.values()), in_range(seen, above_zero_to_one)}, "equal");
}

}  // namespace

std::vector<Check> checks() {
  return {
      {"a fill keeps its place in the caller's CUDA stream", 3, on_practice_gpu(in_callers_order)},
      {"a fill starts after the previous one has ended", 1, on_practice_gpu(fills_take_turns)},
      {"the host never waits", 2, on_practice_gpu(host_goes_on)},
      {"a fill waits for no other work", 2, on_practice_gpu(waits_for_nothing_else)},
      {"a caller may destroy its CUDA stream after a fill", 2,
       on_practice_gpu(survives_cuda_streams)},
      {"every event ends with the object", 3, on_practice_gpu(leaves_no_event)},
      {"fills in three CUDA streams give the numbers of fills in one", 1, same_as_in_one}};
}

}  // namespace course
