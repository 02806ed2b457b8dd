#include "mistakes.hpp"

namespace practice {

Explanation explain(Mistake mistake) {
  constexpr const char* seeds = "04_curand_device/README.md#step-1-seed-subsequence-and-offset";
  constexpr const char* repeats = "04_curand_device/README.md#the-trap-numbers-that-repeat";
  constexpr const char* arrays = "04_curand_device/README.md#step-2-a-state-for-each-element";
  constexpr const char* copies = "04_curand_device/README.md#a-first-program";
  constexpr const char* barriers = "03_curand_host/README.md#a-sum-by-hand";
  constexpr const char* cuda_streams = "03_curand_host/exercises/read_too_early/README.md";

  switch (mistake) {
    case Mistake::same_start:
      return {"repeat",
              "Threads that start from the same state are copies of each other, so they add no "
              "new samples. Call curand_init(seed, id, 0, &state), where id differs for every "
              "thread of every block, in x, y and z. A set-up kernel must store that state in the "
              "array.",
              seeds};
    case Mistake::overlap:
      return {"repeat",
              "These threads walk along one sequence, and one runs into the numbers of another. "
              "Their results are then not independent, and an error bar comes out too small. An "
              "offset only skips words. Tell threads apart by subsequence, as in curand_init(seed, "
              "id, 0, &state).",
              repeats};
    case Mistake::own_words_again:
      return {"repeat",
              "The thread's state went back to where it had been, so its numbers are not new. Set "
              "the state up, or copy it, just once, before the loop that draws. Pass it to a "
              "function by pointer or by reference, never by value.",
              repeats};
    case Mistake::same_item:
      return {"repeat",
              "Two threads made an engine from the same seed, stream and item. Give each particle "
              "an item of its own, and add nothing to its seed or stream. See also that only one "
              "thread comes to it: a grid-stride loop steps by gridDim.x * blockDim.x.",
              "06_philox_stateless/README.md#step-6-an-engine-and-a-fresh-stream-for-each-launch"};
    case Mistake::not_written_back:
      return {"repeat",
              "The later launch began where the earlier one began, so it adds nothing new. A draw "
              "moves only the copy of the state that it was given. If the kernel copies its state "
              "into a local variable, store that back at the end: states[id] = local;",
              "04_curand_device/README.md#step-3-many-draws-from-a-local-copy"};
    case Mistake::set_up_in_kernel:
      return {"repeat",
              "A generator that is set up from arguments that were used before gives the same "
              "numbers again. Keep the states between launches, or give each launch subsequences "
              "or a stream that no other has used. If you mean to repeat the numbers, as a "
              "backward pass or a restart does, add --allow repeat.",
              "06_philox_stateless/README.md#step-6-an-engine-and-a-fresh-stream-for-each-launch"};
    case Mistake::same_seed_twice:
      return {"repeat",
              "The same set-up gives the same numbers, so layers, ranks or runs that share it are "
              "not independent. Set up once and go on drawing. Or keep the one seed, and give each "
              "of them subsequences of its own. In the host API, give them offsets far apart.",
              repeats};
    case Mistake::offset_as_seed:
      return {"repeat",
              "An offset is no seed: it only skips words of the same sequence, so the two runs "
              "share their numbers, shifted. Give a new study another seed, and each run of a "
              "study other subsequences. To go on with the old numbers, skip at least as many "
              "words as were drawn.",
              seeds};
    case Mistake::neighbouring_seeds:
      return {"seeding",
              "This generator hardly scrambles its seed, so threads with neighbouring seeds draw "
              "related numbers. Give all threads the same seed, and make the thread's number the "
              "subsequence: curand_init(seed, id, 0, &state).",
              repeats};
    case Mistake::race_in_block:
      return {"race",
              "A card runs a block's threads in any order, so the result may change from run to "
              "run. Put __syncthreads() between the write and the other access, where every "
              "thread reaches it. If many threads add to one place, use atomicAdd.",
              barriers};
    case Mistake::race_on_array:
      return {"race",
              "A card runs these threads at the same time, so one may undo or miss what the other "
              "wrote. Give each thread a variable or an element of its own. If many threads add "
              "to one place, use atomicAdd. If they should not meet at all, check how each "
              "works out its index.",
              "02_thrust_counting/README.md#counting-with-atomics"};
    case Mistake::race_of_cuda_streams:
      return {"race",
              "Two CUDA streams run side by side, so either piece of work may come first. Put both "
              "into one CUDA stream, which for a cuRAND generator takes curandSetStream. Or order "
              "them with cudaEventRecord and cudaStreamWaitEvent.",
              cuda_streams};
    case Mistake::race_with_host:
      return {"race",
              "A launch or an asynchronous copy returns before its work is done. Call "
              "cudaDeviceSynchronize() or cudaStreamSynchronize() before the host touches that "
              "memory.",
              cuda_streams};
    case Mistake::outside:
      return {
          "bounds",
          "On a card this may crash, or silently touch other data. If this is a spare thread of "
          "the last block, guard the access with if (id < n). Otherwise the index is worked out "
          "wrongly, or the array is too small. cudaMalloc takes its size in bytes.",
          "02_thrust_counting/README.md#a-kernel-of-your-own"};
    case Mistake::misaligned:
      return {"bounds",
              "A card stops the kernel here. A float4, for example, must lie at a multiple of 16 "
              "bytes. Use single values where a pointer is not aligned.",
              "04_curand_device/README.md#step-4-a-pool"};
    case Mistake::freed:
      return {"bounds",
              "Freed memory may already belong to another array. Free it only after its last use.",
              arrays};
    case Mistake::host_touches_device:
      return {"memory",
              "The host cannot reach a card's memory, and a real run crashes or sees other values "
              "here. Copy with cudaMemcpy, or with cudaMemcpyToSymbol and cudaMemcpyFromSymbol for "
              "a variable. Or allocate with cudaMallocManaged.",
              copies};
    case Mistake::kernel_touches_host:
      return {"memory",
              "Most cards cannot reach the host's own memory, and stop the kernel. Allocate with "
              "cudaMalloc, copy with cudaMemcpy, and give the kernel that pointer.",
              copies};
    case Mistake::bad_pointer:
      return {"memory",
              "A card refuses this call, and says so only in the status that it returns. Check "
              "which pointer is the host's and which the device's, and check every status.",
              copies};
    case Mistake::no_generator:
      return {"memory",
              "A generator is a pointer, and this one leads nowhere, so a real run may crash here. "
              "Create it once with curandCreateGenerator, and keep it until its last use.",
              "03_curand_host/README.md#step-1-create-the-generator-once-and-keep-it"};
    case Mistake::local_atomic:
      return {
          "memory",
          "A card stops the kernel here, since atomics work only on device or shared memory. No "
          "other thread can see a local variable, so a plain += is enough.",
          arrays};
    case Mistake::unwritten:
      return {
          "memory",
          "New memory holds whatever was there before. That is often zero, which hides the "
          "mistake. Write each place before you read it. A total needs a 0, a generator's state "
          "needs curand_init, and a block must fill its own shared memory.",
          arrays};
    case Mistake::missed_barrier:
      return {"barrier",
              "A barrier is a promise that the whole block has got this far. Without the others, a "
              "card may hang, or go on with their work undone. Let every thread reach the same "
              "__syncthreads(). Let none return early, and put only the loads and stores under an "
              "if. A function that you call may hold a barrier too.",
              barriers};
    case Mistake::missed_shuffle:
      return {"barrier",
              "Every thread that the mask names must make the call, or a card may hang or hand "
              "over garbage. Move the call out of any if, and let no thread return before it. In "
              "a sum, a spare thread can bring a 0.",
              "03_curand_host/README.md#a-sum-by-shuffles"};
    case Mistake::refused_launch:
      return {"launch",
              "The kernel never ran, and cudaDeviceSynchronize() still reports success. The order "
              "is <<<blocks, threads in a block, bytes of shared memory>>>. Call "
              "cudaGetLastError() after each launch, to hear of a refusal.",
              "04_curand_device/exercises/silent_launch/README.md"};
  }
  return {};
}

}  // namespace practice
