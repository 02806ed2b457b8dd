// Here the random numbers choose the element, so many threads meet at each one. ++counts[sum] is a
// load, an addition and a store, and two threads that both load 5 would both store 6. atomicAdd
// does all three as one step, which no other thread can come between.
#include <thrust/random.h>

#include "cuda_check.hpp"

// minstd has 2,147,483,646 different words. That is a multiple of 6, so the die is exactly fair.
__device__ unsigned face(unsigned word) { return word % 6 + 1; }

__global__ void throw_dice(unsigned seed, unsigned throws, unsigned* counts) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= throws) return;
  thrust::minstd_rand engine(seed);
  engine.discard(2 * i);  // every earlier throw has taken two words
  const unsigned first = face(engine());
  const unsigned second = face(engine());
  atomicAdd(&counts[first + second], 1);
}

void launch_throws(unsigned seed, unsigned throws, unsigned* counts) {
  CUDA_LAUNCH(throw_dice<<<(throws + 255) / 256, 256>>>(seed, throws, counts));
}
