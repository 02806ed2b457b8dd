// Ordinary CUDA, with no mistakes. The same cases run on a card, which holds the two to one
// meaning.
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#include <numeric>
#include <vector>

#include "testing/testing.hpp"

using namespace course;

namespace {

template <class T = int, class Launch>
std::vector<T> written(std::size_t n, Launch launch) {
  return gpu_output<T>(n, [&](T* out, std::size_t) { launch(out); });
}

template <class Rule>
std::vector<int> table(int n, Rule rule) {
  std::vector<int> values(n);
  for (int i = 0; i < n; ++i) values[i] = static_cast<int>(rule(i));
  return values;
}

__global__ void number_in_3d(int* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned id = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[id] = static_cast<int>(__shfl_sync(~0U, id, 0));
}

template <class T>
__global__ void __launch_bounds__(64) reverse_twice(T* out) {
  extern __shared__ unsigned char bytes[];
  __shared__ T fixed[8][8], extra;
  T* dynamic = reinterpret_cast<T*>(bytes);
  dynamic[threadIdx.x] = static_cast<T>(threadIdx.x);
  if (threadIdx.x == 63) extra = static_cast<T>(100 * blockIdx.x);
  __syncthreads();
  fixed[threadIdx.x / 8][threadIdx.x % 8] = dynamic[63 - threadIdx.x];
  __syncthreads();
  out[64 * blockIdx.x + threadIdx.x] = fixed[7 - threadIdx.x / 8][7 - threadIdx.x % 8] + extra;
}

__constant__ int weights[4], bias = 5;
__device__ int total;
__device__ __managed__ int last_seen;
__device__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;

__global__ void weigh() {
  atomicAdd(&total, chosen(weights[threadIdx.x]) + bias);
  if (threadIdx.x == 3) last_seen = weights[3];
}

__global__ void meet_in_warps(int* out) {
  const int lane = static_cast<int>(threadIdx.x % 32);
  int* mine = out + threadIdx.x;
  mine[0] = __shfl_up_sync(~0U, lane, 3, 8);
  mine[64] = __shfl_down_sync(~0U, lane, 3, 16);
  mine[128] = static_cast<int>(__shfl_xor_sync(~0U, 1.0 * lane, 5));
  mine[192] = static_cast<int>(__ballot_sync(~0U, lane % 8 == 0));
  mine[256] = __any_sync(~0U, threadIdx.x == 40) + 2 * __all_sync(~0U, threadIdx.x < 40);
  mine[320] = __syncthreads_count(lane < 5) + __syncthreads_or(lane == 9) + __syncthreads_and(lane);
  const auto tile = cooperative_groups::tiled_partition<4>(cooperative_groups::this_thread_block());
  mine[384] = tile.shfl(lane, 2);
}

__global__ void sum_in_warp(int* out) {
  __shared__ int parts[32];
  parts[threadIdx.x] = static_cast<int>(threadIdx.x);
  for (unsigned half = 16; half > 0; half /= 2) {
    __syncwarp();
    if (threadIdx.x < half) parts[threadIdx.x] += parts[threadIdx.x + half];
  }
  if (threadIdx.x == 0) *out = parts[0];
}

struct Cells {
  int least, most, flag;
  unsigned ring, bits, product;
  float sum;
};

__global__ void update(Cells* cells) {
  const int id = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  atomicMin(&cells->least, 7 - id);
  atomicMax(&cells->most, id);
  atomicInc(&cells->ring, 29);
  atomicOr(&cells->bits, 1U << id % 20);
  atomicAdd(&cells->sum, 1);
  cells->flag = 1;  // all write one value
  unsigned seen = cells->product, assumed = 0;
  do {
    assumed = seen;
    seen = atomicCAS(&cells->product, assumed, assumed * 3);
  } while (seen != assumed);
}

__global__ void last_block_adds_up(int* parts, unsigned* done, int* out) {
  parts[blockIdx.x] = static_cast<int>(blockIdx.x);
  __threadfence();
  if (atomicAdd(done, 1) + 1 < gridDim.x) return;
  __threadfence();
  int sum = 0;
  for (unsigned block = 0; block < gridDim.x; ++block) sum += parts[block];
  *out = sum;
}

__global__ void wait_for_later_warp(volatile int* flag, int* out) {
  if (threadIdx.x == 32) atomicExch(const_cast<int*>(flag), 9);
  if (threadIdx.x != 0) return;
  while (*flag == 0) {
  }
  *out = *flag;
}

__device__ const unsigned* scratch_of[99];

__global__ void allocate_scratch() { scratch_of[threadIdx.x] = new unsigned[2]{threadIdx.x, 1}; }

__global__ void own_bytes(unsigned char* out) {
  const unsigned* scratch = scratch_of[threadIdx.x];
  out[threadIdx.x] = static_cast<unsigned char>(scratch[0] + scratch[1]);
  delete[] scratch;
}

__global__ void compute(double* out, float x, unsigned word) {
  const double results[] = {rsqrtf(x),
                            erfinv(x / 4.0),
                            erfcinv(1e-30 * x),
                            normcdfinv(x / 10.0),
                            normcdf(1.0 * x),
                            sinpi(x / 12.0),
                            cospi(x / 6.0),
                            __expf(x),
                            min(x, 1.5),
                            __saturatef(x),
                            1.0 * __clz(static_cast<int>(word)),
                            1.0 * __brev(word),
                            1.0 * __umulhi(word, word),
                            1.0 * __float2int_rn(x + 0.5f),
                            1.0 * __float2uint_rz(-x),
                            1.0 * __byte_perm(word, 0, 0x0123),
                            __half2float(__float2half(x / 3))};
  for (unsigned i = 0; i < sizeof results / sizeof results[0]; ++i) out[i] = results[i];
}

static_assert(sizeof "__CUDA_ARCH__" == 14, "a macro's name is only text inside a string");

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 0;
#endif
}

struct Pair {
  int a, b;
};

__global__ void take(int* out, const int* absent, Pair pair, double factor, int more = 3) {
  *out = static_cast<int>((pair.a + pair.b) * factor) + (absent == nullptr) + more + 1000 * side();
}

}  // namespace

TEST_CASE("GPU: grids and blocks have three dimensions, and warps cut across them") {
  const auto seen =
      written(24 * 96, [](int* out) { number_in_3d<<<dim3(2, 3, 4), dim3(4, 6, 4)>>>(out); });
  CHECK_PASSES(equal_values(seen, table(24 * 96, [](int i) { return i / 32 * 32; })));
}

TEST_CASE("GPU: each block has its own static and dynamic shared memory") {
  const auto seen = written(192, [](int* out) { reverse_twice<<<3, 64, 64 * sizeof(int)>>>(out); });
  CHECK_PASSES(equal_values(seen, table(192, [](int i) { return i / 64 * 100 + i % 64; })));
}

TEST_CASE("GPU: constant, device and managed variables are reached from both sides") {
  const int given[] = {1, 2, 3, 4};
  CUDA_CHECK(cudaMemcpyToSymbol(weights, given, sizeof given));
  CUDA_LAUNCH(weigh<<<1, 4>>>());
  int sum = 0;
  CUDA_CHECK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  CHECK(sum == 2 * 10 + 4 * 5);
  CHECK(last_seen == 4);
}

TEST_CASE("GPU: shuffles and votes give each lane its answer") {
  const auto seen = written(7 * 64, [](int* out) { meet_in_warps<<<1, 64>>>(out); });
  CHECK_PASSES(equal_values(seen, table(7 * 64, [](int i) {
                              const int lane = i % 32;
                              const int answers[] = {lane % 8 < 3 ? lane : lane - 3,
                                                     lane % 16 > 12 ? lane : lane + 3,
                                                     lane ^ 5,
                                                     0x01010101,
                                                     i % 64 < 32 ? 2 : 1,
                                                     11,
                                                     lane / 4 * 4 + 2};
                              return answers[i / 64];
                            })));
  CHECK(written(1, [](int* out) { sum_in_warp<<<1, 32>>>(out); })[0] == 31 * 32 / 2);
}

TEST_CASE("GPU: atomics, a loop of atomicCAS and a common flag are no races") {
  const DeviceArray<Cells> cells({Cells{0, 0, 0, 0, 0, 1, 0}});
  CUDA_LAUNCH(update<<<2, 50>>>(cells.data()));
  const Cells seen = cells.to_host()[0];
  unsigned power = 1;
  for (int i = 0; i < 100; ++i) power *= 3;
  CHECK(std::vector<int>{seen.least, seen.most, seen.flag} == std::vector<int>{-92, 99, 1});
  CHECK(std::vector<unsigned>{seen.ring, seen.bits, seen.product} ==
        std::vector<unsigned>{10, 0xfffff, power});
  CHECK(seen.sum == 100);
}

TEST_CASE("GPU: a fence and a counter order blocks, and a thread can wait for a flag") {
  const DeviceArray<int> parts(10), flag(std::vector<int>{0});
  const DeviceArray<unsigned> done(std::vector<unsigned>{0});
  CHECK(written(1, [&](int* out) {
          last_block_adds_up<<<10, 1>>>(parts.data(), done.data(), out);
        })[0] == 45);
  CHECK(written(1, [&](int* out) { wait_for_later_warp<<<1, 64>>>(flag.data(), out); })[0] == 9);
}

TEST_CASE("GPU: threads may allocate, and may write neighbouring bytes") {
  std::vector<unsigned char> expected(99);
  std::iota(expected.begin(), expected.end(), 1);
  allocate_scratch<<<1, 99>>>();
  CHECK(written<unsigned char>(99, [](unsigned char* out) { own_bytes<<<1, 99>>>(out); }) ==
        expected);
}

TEST_CASE("GPU: the intrinsics give their known values") {
  // The four inverse and normal functions are SciPy's values.
  const std::vector<double> expected = {0.7071067812,
                                        0.4769362762,
                                        8.106289597,
                                        -0.8416212336,
                                        0.9772498681,
                                        0.5,
                                        0.5,
                                        7.389056099,
                                        1.5,
                                        1,
                                        3,
                                        0x1e6a2c48,
                                        0x014b66dc,
                                        2,
                                        0,
                                        0x78563412,
                                        0.66650390625};
  const auto seen =
      written<double>(expected.size(), [](double* out) { compute<<<1, 1>>>(out, 2, 0x12345678); });
  CHECK_PASSES(close_values(seen, expected, 1e-6));
}

TEST_CASE("GPU: a launch converts its arguments, and __CUDA_ARCH__ holds only in the kernel") {
  // NOLINTNEXTLINE(modernize-use-nullptr): the case is about NULL
  CHECK(written(1, [](int* out) { take<<<1, 1>>>(out, NULL, {3, 4}, 2, 5); })[0] == 1020);
  CHECK(written(1, [](int* out) { take<<<1, 1>>>(out, nullptr, Pair{1, 1}, 0.5f); })[0] == 1005);
  CHECK(side() == 0);
}

TEST_CASE("GPU: a refused launch has a card's status, and runs nothing") {
  const DeviceArray<int> out(std::vector<int>(4096, -1));
  const cudaError_t bad_shape =
      CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
  for (const dim3 block : {dim3(1025), dim3(0), dim3(1, 1, 65), dim3(32, 33)}) {
    number_in_3d<<<1, block>>>(out.data());
    CHECK(cudaGetLastError() == bad_shape);
    CHECK_FINDS("launch");
  }
  reverse_twice<<<1, 64, 49 << 10>>>(out.data());
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);
  CHECK_FINDS("launch");
  reverse_twice<<<1, 128, 1024>>>(out.data());  // more than its launch bounds
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);
  CHECK_FINDS("launch");
  CHECK(out.to_host() == std::vector<int>(4096, -1));
}
