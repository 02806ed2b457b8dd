#include "cuda_stream_order.hpp"
#include "gpu/free_memory.hpp"
#include "gpu/timing.hpp"
#include "testing/callers.hpp"

using namespace course;

namespace {

__global__ void write_ones(float* out) { out[threadIdx.x] = 1; }

__global__ void write_count(float* count, float* out) { *out = ++*count; }

// The smallest step with a state: its calls give 1, 2, 3 and so on.
struct Counter {
  bool ordered = true;
  DeviceArray<float> count{std::vector<float>{0}};
  CudaStreamOrder order{};

  void fill(float* out, std::size_t /*n*/, cudaStream_t cuda_stream) {
    if (ordered) order.wait(cuda_stream);
    CUDA_LAUNCH(write_count<<<1, 1, 0, cuda_stream>>>(count.data(), out));
    order.record(cuda_stream);
  }
};

}  // namespace

TEST_CASE("a failed CUDA or cuRAND call throws, and names the call") {
  const auto message = [](auto status) -> std::string {
    try {
      CUDA_CHECK(status);
    } catch (const CudaError& error) {
      return error.what();
    }
    return "no error";
  };
  CHECK(message(cudaSuccess) == "no error");
  CHECK(message(CURAND_STATUS_SUCCESS) == "no error");
  CHECK(message(cudaErrorMemoryAllocation).find("out of memory in status at ") == 0);
  CHECK(message(CURAND_STATUS_LENGTH_NOT_MULTIPLE).find("cuRAND status 105") == 0);
}

TEST_CASE("GPU: a launch that never starts is reported, though the synchronise succeeds") {
  write_ones<<<1, 1025>>>(nullptr);
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK_THROWS_AS(CUDA_CHECK(cudaGetLastError()), CudaError);
  CHECK_FINDS("launch");
}

TEST_CASE("GPU: a kernel that writes too little or too much is found") {
  const auto launch = [](float* out, std::size_t) { write_ones<<<1, 32>>>(out); };
  CHECK_PASSES(all_written(gpu_output<float>(32, launch, 1)));
  CHECK_REJECTS(all_written(gpu_output<float>(33, launch)));
  CHECK_THROWS_AS(gpu_output<float>(31, launch), CheckFailure);
  CHECK_FINDS("bounds");
}

TEST_CASE("GPU: a size beyond the card is refused, and leaves no error behind") {
  const double too_much = 2 * static_cast<double>(gpu().properties.totalGlobalMem);
  CHECK_THROWS_AS(require_gpu_memory(too_much), std::length_error);
  CHECK_THROWS_AS(DeviceArray<char>(static_cast<std::size_t>(too_much)), CudaError);
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("GPU: the timer waits for the work in its CUDA stream") {
  if (needs_card("has times that mean something")) return;
  const CudaStream cuda_stream;
  const DeviceArray<float> out(32);
  const double seconds =
      median_gpu_seconds([&] { write_ones<<<1, 32, 0, cuda_stream>>>(out.data()); }, cuda_stream);
  CHECK(seconds > 0);
  CHECK(cudaStreamQuery(cuda_stream) == cudaSuccess);
}

TEST_CASE("GPU: a launch reports its own error, and not one that the caller left behind") {
  const DeviceArray<float> out(32);
  const auto launch = [&](unsigned threads) {
    fail_an_allocation();
    CUDA_LAUNCH(write_ones<<<1, threads>>>(out.data()));
  };
  CHECK_NOTHROW(launch(32));
  CHECK_THROWS_WITH_AS(launch(1025), doctest::Contains("invalid"), CudaError);
  CHECK_FINDS("launch");
}

TEST_CASE("GPU: calls in several CUDA streams keep their order, but only with the event") {
  CHECK_PASSES(keeps_order_of_fills(1, [] { return Counter{true}; }));
  CHECK_PASSES(no_findings());
  const Verdict unordered = keeps_order_of_fills(1, [] { return Counter{false}; });
  // The practice GPU runs work in the order of the calls, so there the race changes no value.
  if (!practice::active) CHECK_REJECTS(unordered);
  CHECK_FINDS("race");
}

TEST_CASE("GPU: calls keep their order in two branches of a captured graph, and go on after it") {
  const CudaStream trunk, branch;
  const GuardedBuffer<float> out(Memory::gpu, 4);
  CUDA_CHECK(cudaDeviceSynchronize());
  Counter counter;
  counter.fill(out.data(), 1, trunk);
  cudaEvent_t fork = nullptr;
  CUDA_CHECK(cudaEventCreate(&fork));
  const CudaGraph graph(trunk, [&] {
    CUDA_CHECK(cudaEventRecord(fork, trunk));
    CUDA_CHECK(cudaStreamWaitEvent(branch, fork));
    hold_up(branch);
    counter.fill(out.data() + 1, 1, branch);
    counter.fill(out.data() + 2, 1, trunk);  // its wait also joins the branch to the trunk
  });
  CUDA_CHECK(cudaEventDestroy(fork));
  graph.launch(trunk);
  counter.fill(out.data() + 3, 1, trunk);
  CHECK_PASSES(equal_values(out.values(), {1, 2, 3, 4}));
}
