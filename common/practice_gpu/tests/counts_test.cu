// What only the practice GPU can say: its counts, and the order of work.
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include "testing/testing.hpp"

using namespace course;

namespace {

__global__ void in_chunks(float* out) {
  for (int k = 0; k < 16; ++k) out[threadIdx.x * 16 + k] = 1;
}

__global__ void side_by_side(float* out) {
  for (int k = 0; k < 16; ++k) out[k * blockDim.x + threadIdx.x] = 1;
}

__global__ void in_fours(float* out) {
  auto* fours = reinterpret_cast<float4*>(out) + threadIdx.x;
  for (int k = 0; k < 2; ++k) fours[k * blockDim.x] = float4{static_cast<float>(k), 2, 3, 4};
  for (int k = 2; k < 4; ++k) fours[k * blockDim.x] = make_float4(1, 2, 3, 4);
}

__global__ void four_singles(float* out) {
  float* mine = out + 4 * threadIdx.x;
  mine[0] = 1;
  mine[1] = 2;
  mine[2] = 3;
  mine[3] = 4;
}

__global__ void four_in_a_loop(float* out) {
  const float value = static_cast<float>(threadIdx.x);
  for (unsigned k = 0; k < 4; ++k) out[4 * threadIdx.x + k] = k == 0 ? value : k == 1 ? 1.0F : 2.0F;
}

__global__ void draw_and_share(unsigned* sum) {
  __shared__ unsigned ours;
  if (threadIdx.x == 0) ours = 0;
  __syncthreads();
  atomicAdd(&ours, curand_Philox4x32_10({threadIdx.x, 0, 0, 0}, {1, 2}).x);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(sum, ours);
}

__global__ void draw_and_add(unsigned* sum) {
  curandState state;
  curand_init(1, threadIdx.x % 4, 0, &state);
  __syncthreads();
  if (threadIdx.x < 4) atomicAdd(sum, curand(&state) + curand(&state));
}

struct Store {
  float* out;
  __device__ void operator()(int i) const { out[2 * i] = 1; }
};

std::vector<std::uint64_t> stores_of(void (*kernel)(float*)) {
  const DeviceArray<float> out(4096);
  const auto counts = practice::count([&] { kernel<<<1, 256>>>(out.data()); }, out.data());
  return {counts.stores_to_array.requests, counts.stores_to_array.sectors};
}

}  // namespace

TEST_CASE("GPU: a warp's store is counted with the sectors that it touches") {
  CHECK(stores_of(in_chunks) == std::vector<std::uint64_t>{128, 4096});
  CHECK(stores_of(side_by_side) == std::vector<std::uint64_t>{128, 512});
  CHECK(stores_of(in_fours) == std::vector<std::uint64_t>{32, 512});
  CHECK(stores_of(four_singles) == std::vector<std::uint64_t>{32, 512});
  CHECK(stores_of(four_in_a_loop) == std::vector<std::uint64_t>{32, 512});
}

TEST_CASE("GPU: Philox blocks, shared atomics and copies are counted") {
  const DeviceArray<unsigned> sum(std::vector<unsigned>{0});
  const auto counts = practice::count([&] {
    draw_and_share<<<1, 64>>>(sum.data());
    sum.to_host();
  });
  CHECK(counts.philox_blocks == 64);
  CHECK(counts.atomics == 65);
  CHECK(counts.shared_atomics == 64);
  CHECK(counts.copied_bytes == 4);
}

TEST_CASE("GPU: words, jumps, barriers and atomics are counted") {
  const DeviceArray<unsigned> sum(std::vector<unsigned>{0});
  const auto counts = practice::count([&] { draw_and_add<<<1, 64>>>(sum.data()); });
  CHECK(counts.threads == 64);
  CHECK(counts.words == 8);
  CHECK(counts.jumps == 16 * (0 + 1 + 2 + 3));
  CHECK(counts.barriers == 1);
  CHECK(counts.atomics == 4);
}

TEST_CASE("GPU: Thrust's loops are launches in their CUDA stream, on device memory") {
  thrust::device_vector<float> values(128);
  float* raw = thrust::raw_pointer_cast(values.data());
  const CudaStream cuda_stream;
  const auto counts = practice::count([&] {
    thrust::for_each_n(thrust::cuda::par_nosync.on(cuda_stream), thrust::counting_iterator<int>(0),
                       64, Store{raw});
  });
  CHECK(counts.stores.sectors == 16);
  CHECK_PASSES(no_findings());
  CHECK(values[0] == 1);  // in the default CUDA stream, which has not waited
  CHECK_FINDS("race");
  CHECK(*raw == 1);
  CHECK_FINDS("memory");
}

TEST_CASE("GPU: work is ordered by its CUDA stream, by events, and by the default stream") {
  const DeviceArray<float> out(4 * 4096);
  std::size_t used = 0;
  const auto launch = [&](cudaStream_t cuda_stream) {
    side_by_side<<<1, 256, 0, cuda_stream>>>(out.data() + 4096 * used++);
    return practice::last_work();
  };
  const CudaStream apart;
  cudaStream_t blocking = nullptr;
  cudaEvent_t event = nullptr;
  CUDA_CHECK(cudaStreamCreate(&blocking));
  CUDA_CHECK(cudaEventCreate(&event));
  const practice::Work first = launch(nullptr), second = launch(blocking), third = launch(apart);
  CUDA_CHECK(cudaEventRecord(event, blocking));
  CUDA_CHECK(cudaStreamWaitEvent(apart, event));
  const practice::Work fourth = launch(apart);

  CHECK(practice::ends_before(first, second));
  CHECK_FALSE(practice::ends_before(first, third));
  CHECK(practice::ends_before(first, fourth));
  CUDA_CHECK(cudaEventSynchronize(event));
  CHECK(practice::host_waited_for(first));
  CHECK_FALSE(practice::host_waited_for(third));
  CHECK(practice::last_writer(out.data() + 4096) == second);
  CUDA_CHECK(cudaEventDestroy(event));
  CUDA_CHECK(cudaStreamDestroy(blocking));
}

TEST_CASE("GPU: a generator that was destroyed is a finding, and no crash") {
  curandGenerator_t generator = nullptr;
  CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  CUDA_CHECK(curandDestroyGenerator(generator));
  CHECK(curandGenerateUniform(generator, DeviceArray<float>(4).data(), 4) ==
        CURAND_STATUS_NOT_INITIALIZED);
  CHECK_FINDS("memory");
}
