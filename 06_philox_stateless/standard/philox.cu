// C++26's Philox, drawn inside a kernel, gives the same words as the course's library. Its header
// needs CCCL 3.3 or later, which may be newer than your toolkit's.
// The lesson's page has the commands, under "Philox in standard C++".
#include <cinttypes>
#include <cstdio>
#include <cuda/std/random>
#include <gpurand/distributions.hpp>

// [standard]
struct Key {
  using result_type = std::uint32_t;  // the type of the words that it hands over
  std::uint64_t seed;
  __host__ __device__ void generate(std::uint32_t* words, std::uint32_t* /*end*/) const {
    words[0] = seed & 0xffffffff;
    words[1] = seed >> 32;
  }
};

__device__ std::uint32_t standard_word(gpurand::position at) {
  const std::uint64_t block = at.index / 4;
  Key key{at.seed};
  cuda::std::philox4x32 random(key);
  random.set_counter({at.stream >> 32, at.stream & 0xffffffff, block >> 32, block & 0xffffffff});
  random.discard(at.index % 4);  // the words of this Philox block that come before ours
  return random();
}
// [/standard]

__global__ void draw(gpurand::position at, std::uint32_t* out) { *out = standard_word(at); }

int main() {
  const gpurand::position positions[] = {
      {/*seed=*/20111115, /*stream=*/0, /*index=*/9999},  // the standard's 10,000th value
      {1234, 0, 0},
      {1234, 7, 1'000'001},
      {5'000'000'000, 9'000'000'000, 30'000'000'002},  // it needs all of the key and the counter
  };
  std::printf("      seed      stream        index    standard     gpurand\n");
  for (const gpurand::position at : positions) {
    std::uint32_t word = 0, *on_gpu = nullptr;
    cudaMalloc(&on_gpu, sizeof word);
    draw<<<1, 1>>>(at, on_gpu);
    cudaMemcpy(&word, on_gpu, sizeof word, cudaMemcpyDeviceToHost);
    cudaFree(on_gpu);
    if (const cudaError_t error = cudaGetLastError()) {
      std::printf("This program needs a working GPU: %s\n", cudaGetErrorString(error));
      return 2;
    }
    std::printf("%10" PRIu64 " %11" PRIu64 " %12" PRIu64, at.seed, at.stream, at.index);
    std::printf(" %11u %11u\n", word, gpurand::value_at(at, gpurand::bits32()));
  }
}
