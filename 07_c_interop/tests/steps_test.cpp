// The lesson's steps. The library's own tests are in src/tests/.
#include <algorithm>

#include "application/network_checks.hpp"
#include "c_interop.hpp"
#include "testing/callers.hpp"

using namespace course;
using namespace c_interop;

namespace {

std::vector<float> after_dropout(state_pool* pool, float p, const std::vector<float>& values) {
  return gpu_output<float>(
      values.size(),
      [&](float* data, std::size_t n) {
        CUDA_CHECK(cudaMemcpy(data, values.data(), n * sizeof(float), cudaMemcpyHostToDevice));
        CUDA_CHECK(pool_dropout(pool, p, data, n, nullptr));
      },
      1);
}

layer_counts layer(bool on_gpu) {
  layer_counts counts;
  REQUIRE(run_layer(7, 0.3f, 1001, 200, on_gpu, &counts) == nullptr);
  return counts;
}

}  // namespace

TEST_CASE("the pool drops at the rate, with a new mask at each call") {
  const auto masks = pool_dropout_reference(7, 100, 0.3f, 50'000, 2);
  CHECK_PASSES(share_matches(std::count(masks[0].begin(), masks[0].end(), 0), 50'000, 0.3));
  CHECK_PASSES(uncorrelated(masks[0], masks[1]));
  CHECK_PASSES(neighbours_uncorrelated(masks[0]));
}

TEST_CASE("the launchers refuse a null handle and an empty pool") {
  state_pool* pool = nullptr;
  CHECK(state_pool_create(7, 0, &pool) == cudaErrorInvalidValue);
  CHECK(state_pool_create(7, 1, nullptr) == cudaErrorInvalidValue);
  CHECK(pool_dropout(pool, 0.5f, nullptr, 0, nullptr) == cudaErrorInvalidValue);
}

TEST_CASE("a pool's set-up gives C the code that CUDA gives for the same allocation") {
  void* memory = nullptr;
  const cudaError_t expected = cudaMalloc(&memory, 48);  // a failure where there is no GPU
  cudaFree(memory);
  state_pool* pool = nullptr;
  CHECK(state_pool_create(7, 1, &pool) == expected);
  CHECK((pool != nullptr) == (expected == cudaSuccess));
  state_pool_destroy(pool);
}

TEST_CASE("the C layer drops at the rate, and its backward pass repeats the mask") {
  const layer_counts counts = layer(false);
  CHECK_PASSES(share_matches(counts.dropped, 1001 * 200, 0.3));
  CHECK(counts.mismatched == 0);
}

TEST_CASE("the C layer passes on the library's complaint") {
  layer_counts counts;
  CHECK(std::string(run_layer(7, 1.5f, 10, 1, false, &counts)) ==
        "a probability must lie between 0 and 1");
}

TEST_CASE("the network's gradient equals finite differences, but not with a fresh mask") {
  for (const std::uint64_t seed : {0, 7, 1234}) {
    CHECK_PASSES(gradient_is_right(seed, BackwardMask::saved));
    CHECK_REJECTS(gradient_is_right(seed, BackwardMask::fresh));
  }
}

TEST_CASE("the network overfits without dropout, and with a rate of 0.1%, but not with 50%") {
  const LossCurves plain = loss_curves(7, 0), dropout = loss_curves(7, network_rate);
  CHECK_PASSES(clearly_lower(plain.training.back(), ANSWER_NOISE * ANSWER_NOISE));
  CHECK_PASSES(clearly_lower(dropout.held_out.back(), plain.held_out.back()));
  CHECK_PASSES(clearly_lower(dropout.held_out.back(), dropout.held_out.front()));
  CHECK_REJECTS(clearly_lower(loss_curves(7, 0.001f).held_out.back(), plain.held_out.back()));
}

TEST_CASE("the network passes on the library's complaint, and keeps its weights") {
  network_experiment experiment = start_experiment(7);
  CHECK(network_train(&experiment, 1.5f, 1, nullptr) == GPURAND_BAD_PROBABILITY);
  CHECK_PASSES(equal_values(as_list(experiment.weights), as_list(start_experiment(7).weights)));
}

TEST_CASE("GPU: the network learns the same weights with its dropout on the GPU") {
  CHECK_PASSES(equal_values(trained_weights(7, 100, true), trained_weights(7, 100, false)));
}

TEST_CASE("GPU: the C layer drops exactly what it drops on the CPU") {
  const layer_counts counts = layer(true);
  CHECK(counts.dropped == layer(false).dropped);
  CHECK(counts.mismatched == 0);
}

TEST_CASE("GPU: two calls from C give the reference's two masks") {
  const std::size_t n = 262'145;  // one more block than a block may have threads
  const DeviceArray<float> first(std::vector<float>(n, 1)), second(std::vector<float>(n, 1));
  CUDA_CHECK(drop_twice(7, n, 0.3f, first.data(), second.data(), n));
  const auto masks = pool_dropout_reference(7, n, 0.3f, n, 2);
  CHECK_PASSES(equal_values(first.to_host(), masks[0]));
  CHECK_PASSES(equal_values(second.to_host(), masks[1]));
}

TEST_CASE("GPU: a pool of any size touches exactly n elements") {
  for (const std::size_t n : {1, 3, 55, 1001}) {
    const OwnedPool pool = make_pool(7, 100);
    for (const auto& mask : pool_dropout_reference(7, 100, 0.5f, n, 2)) {
      CHECK_PASSES(equal_values(after_dropout(pool.get(), 0.5f, std::vector<float>(n, 1)), mask));
    }
  }
}

TEST_CASE("GPU: the pool stores true zeros, and refuses a rate outside 0 to 1") {
  const OwnedPool pool = make_pool(7, 100);
  CHECK_PASSES(equal_values(after_dropout(pool.get(), 1, {NAN, INFINITY, -1}), {0, 0, 0}));
  CHECK_PASSES(equal_values(after_dropout(pool.get(), 0, {2, INFINITY, -1}), {2, INFINITY, -1}));
  for (const float p : {-0.1f, 1.1f, NAN})
    CHECK_THROWS_AS(after_dropout(pool.get(), p, {1}), CudaError);
}

TEST_CASE("GPU: a pool draws its masks in the order of the calls, in any CUDA streams") {
  constexpr std::size_t n = 10'001;
  const DeviceArray<float> ones(std::vector<float>(n, 1));
  const auto drop = [&](const OwnedPool& pool, float* out, cudaStream_t cuda_stream) {
    CUDA_CHECK(
        cudaMemcpyAsync(out, ones.data(), ones.bytes(), cudaMemcpyDeviceToDevice, cuda_stream));
    CUDA_CHECK(pool_dropout(pool.get(), 0.5f, out, n, cuda_stream));
  };
  CHECK_PASSES(keeps_order_of_calls(n, [] { return make_pool(7, 1000); }, drop));
}

TEST_CASE("GPU: no step reports an allocation that the caller failed before it") {
  const DeviceArray<float> data(10);
  fail_an_allocation();
  const OwnedPool pool = make_pool(7, 100);
  fail_an_allocation();
  CHECK(pool_dropout(pool.get(), 0.5f, data.data(), data.size(), nullptr) == cudaSuccess);
  fail_an_allocation();
  CHECK(layer(true).mismatched == 0);
  fail_an_allocation();
  CHECK_NOTHROW(trained_weights(7, 1, true));
}
