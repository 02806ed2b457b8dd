#include "checker.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"

// The launcher under its C++ symbol and under its C one. A weak symbol that nobody defines is null,
// so the draft links, and the missing extern "C" is a check instead of a linker's message.
using Launcher = int(std::uint64_t seed, std::uint64_t* next_stream, float p, float* values,
                     std::size_t n, void* cuda_stream);
[[gnu::weak]] Launcher zero_share;
[[gnu::weak]] Launcher zero_share_for_c asm("zero_share");

namespace course {
namespace {

constexpr std::size_t size = 100003;
constexpr int ok = 0, bad_argument = 1, cuda_error = 2;

int launch(Seed seed, std::uint64_t* next_stream, float p, float* values, std::size_t n,
           cudaStream_t cuda_stream = nullptr) {
  Launcher* const launcher = zero_share_for_c != nullptr ? zero_share_for_c : zero_share;
  if (launcher == nullptr) {
    throw CheckFailure("saw no zero_share, expected it with the draft's name and parameters");
  }
  return launcher(seed, next_stream, p, values, n, cuda_stream);
}

Verdict status_is(int expected, int seen, const std::string& circumstances) {
  return with(circumstances,
              verdict(seen == expected, format("status %d", seen), format("status %d", expected)));
}

GuardedArray<float> ones(std::size_t n = size) {
  return GuardedArray<float>(std::vector<float>(n, 1));
}

std::vector<float> next_mask(Seed seed, std::uint64_t& next_stream, float p, std::size_t n = size) {
  const auto values = ones(n);
  const int status = launch(seed, &next_stream, p, values.data(), n);
  if (status != ok) throw CheckFailure(format("saw status %d, expected status 0", status));
  return values.values();
}

Verdict zeroes_share(Seed seed) {
  std::uint64_t stream = 0;
  return all_of({is_mask(next_mask(seed, stream, 0.3f), 0.3f),
                 with("p = 0", is_mask(next_mask(seed, stream, 0), 0)),
                 with("p = 1", for_each("n", {1, 256, 257, size},
                                        [&](std::size_t n) {
                                          return is_mask(next_mask(seed, stream, 1, n), 1);
                                        }))},
                "the right share");
}

Verdict fresh_masks(Seed seed) {
  const auto mask_at = [](Seed s, std::uint64_t stream) { return next_mask(s, stream, 0.5f); };
  std::uint64_t stream = 40;
  const auto first = next_mask(seed, stream, 0.5f), second = next_mask(seed, stream, 0.5f);
  return all_of({with("two calls", independent(first, second)),
                 verdict(stream == 42, "*next_stream go from 40 to " + format_count(stream),
                         "42 after two calls"),
                 with("the same stream again", equal_values(mask_at(seed, 41), second)),
                 follows_seed(seed, [&](Seed s) { return mask_at(s, 0); })},
                "fresh masks");
}

Verdict empty_call_works(Seed seed) {
  std::uint64_t stream = 0;
  return status_is(ok, launch(seed, &stream, 0.5f, nullptr, 0), "n = 0");
}

Verdict refuses_bad_arguments(Seed seed) {
  const auto values = ones();
  std::uint64_t stream = 0;
  for (const float p : {-0.1f, 1.1f, NAN}) {
    const int status = launch(seed, &stream, p, values.data(), size);
    if (status != bad_argument) return status_is(bad_argument, status, format("p = %g", p));
  }
  const int no_values = launch(seed, &stream, 0.5f, nullptr, size);
  if (no_values != bad_argument) return status_is(bad_argument, no_values, "null values");
  return all_of({status_is(bad_argument, launch(seed, nullptr, 0.5f, values.data(), size),
                           "a null next_stream"),
                 with("a refused call", is_mask(values.values(), 0)),
                 verdict(stream == 0, "a refused call use up a stream", "no change")},
                "refused");
}

// Work that goes into a CUDA stream under capture is recorded, and a wait is an error.
template <class Work>
std::size_t operations_captured(cudaStream_t cuda_stream, Work work) {
  CUDA_CHECK(cudaStreamBeginCapture(cuda_stream, cudaStreamCaptureModeGlobal));
  work();
  cudaGraph_t graph = nullptr;
  std::size_t operations = 0;
  if (cudaStreamEndCapture(cuda_stream, &graph) == cudaSuccess) {
    CUDA_CHECK(cudaGraphGetNodes(graph, nullptr, &operations));
    CUDA_CHECK(cudaGraphDestroy(graph));
  }
  cudaGetLastError();
  return operations;
}

Verdict queues_without_waiting(Seed seed) {
  const auto values = ones();
  const CudaStream cuda_stream;
  std::uint64_t stream = 0;
  const std::size_t operations = operations_captured(
      cuda_stream, [&] { launch(seed, &stream, 0.5f, values.data(), size, cuda_stream); });
  return verdict(operations > 0, "a wait, or no work in cuda_stream",
                 "a launch there, and no wait");
}

Verdict reports_own_errors(Seed seed) {
  const auto values = ones();
  std::uint64_t stream = 0;
  const auto call = [&] { return launch(seed, &stream, 0.5f, values.data(), size); };

  cudaSetDevice(-1);  // fails, and leaves its error behind
  const int after_callers_error = call();
  cudaGetLastError();
  CUDA_CHECK(cudaDeviceSynchronize());

  // CUDA refuses a launch in the default stream while a blocking stream is under capture.
  cudaStream_t blocking = nullptr;
  CUDA_CHECK(cudaStreamCreate(&blocking));
  int after_refusal = ok;
  operations_captured(blocking, [&] { after_refusal = call(); });
  CUDA_CHECK(cudaStreamDestroy(blocking));

  return all_of({status_is(cuda_error, after_refusal, "a launch that CUDA refuses"),
                 status_is(ok, after_callers_error, "an earlier error of the caller's")},
                "the right statuses");
}

Verdict links_from_c(Seed /*seed*/) {
  return verdict(zero_share_for_c != nullptr, "only a C++ symbol", "the symbol zero_share");
}

}  // namespace

std::vector<Check> checks() {
  return {{"a call zeroes a share p of the whole array", 1, zeroes_share},
          {"each call takes the next stream, and so a new mask", 1, fresh_masks},
          {"a call with no values succeeds", 1, empty_call_works},
          {"a bad argument gets its status, and changes nothing", 2, refuses_bad_arguments},
          {"the work is queued in the caller's CUDA stream", 2, queues_without_waiting},
          {"the status tells of this launch, and of nothing earlier", 2, reports_own_errors},
          {"C can link to the launcher", 3, links_from_c}};
}

}  // namespace course
