// The GPU back end. Writing memory is the limit, provided that few instructions go with each
// store, so whatever is the same for all threads is worked out on the host: the round keys, the
// counter's high words, and which part of the array needs no bounds checks.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>

#include "job.hpp"

namespace gpurand::detail {

inline constexpr unsigned threads_per_tile = 256;

// Blocks for each thread of a tile, as measured on an H200. Memory is quickest with few, and more
// of them spread a thread's start-up over more values, which pays where arithmetic is the limit.
template <class Map>
inline constexpr unsigned blocks_per_thread = 3;
template <>
inline constexpr unsigned blocks_per_thread<fast_normal> = 6;
template <>
inline constexpr unsigned blocks_per_thread<normal<double>> = 8;
template <>
inline constexpr unsigned blocks_per_thread<normal<float>> = 16;

// A stream's keys, ready for use.
struct expanded_stream {
  key round_keys[rounds];
  std::uint64_t stream;

  GPURAND_INLINE expanded_stream(std::uint64_t seed, std::uint64_t number) : stream(number) {
    for (int round = 0; round < rounds; ++round) round_keys[round] = round_key(key_of(seed), round);
  }
  __device__ const expanded_stream& expand() const { return *this; }

  __device__ block block_at(std::uint32_t number_low, std::uint32_t number_high) const {
    block words{number_low, number_high, low(stream), high(stream)};
#pragma unroll
    for (const key k : round_keys) words = philox_round(words, k);
    // No instruction. It stops nvcc from redoing the last products to make 64-bit words of them.
    asm("" : "+r"(words.y), "+r"(words.w));
    return words;
  }
};

// A stream that is known only when the kernel runs.
struct replayed_stream {
  const generator* device_copy;
  std::uint64_t offset;

  __device__ expanded_stream expand() const {
    return {device_copy->seed, device_copy->next_stream + offset};
  }
};

// One launch. Its blocks share the high word of their number, and its indices fit in 32 bits.
template <class T>
struct slice {
  const T* in;
  T* out;
  std::uint32_t n;
  std::uint32_t number_low, number_high;  // of the block that holds element 0
  std::uint32_t skipped;                  // that block's lanes before element 0
  std::uint32_t tiles;                    // they follow that block if it is cut, or start with it
};

// The values of one block, which move in one load or store.
template <class Map>
struct alignas(sizeof(typename Map::value_type) * Map::per_block) packet {
  typename Map::value_type lane[Map::per_block];
};

// The tuned path: whole, aligned blocks.
template <class Map, class T>
__device__ void fill_tile(const Map& map, const expanded_stream& stream, const slice<T>& part) {
  constexpr unsigned count = blocks_per_thread<Map>;
  const unsigned first = (part.skipped > 0) + blockIdx.x * (threads_per_tile * count) + threadIdx.x;
  const unsigned start = first * Map::per_block - part.skipped;

  packet<Map> values[count];
  if constexpr (reads_input<Map>) {  // all loads first, so that they are in flight together
    const auto* in = reinterpret_cast<const packet<Map>*>(part.in + start);
#pragma unroll
    for (unsigned k = 0; k < count; ++k) values[k] = in[k * threads_per_tile];
  }
  // [tile]
  block words[count];
#pragma unroll
  for (unsigned k = 0; k < count; ++k) {
    words[k] = stream.block_at(part.number_low + first + k * threads_per_tile, part.number_high);
  }
  auto* out = reinterpret_cast<packet<Map>*>(part.out + start);
#pragma unroll
  for (unsigned k = 0; k < count; ++k) {
#pragma unroll
    for (unsigned lane = 0; lane < Map::per_block; ++lane) {
      values[k].lane[lane] = element(map, words[k], lane, values[k].lane, lane);
    }
    out[k * threads_per_tile] = values[k];  // a warp writes 512 adjacent bytes
  }
  // [/tile]
}

// Everything else, a block for each thread: both ends, small arrays and unaligned ones.
template <class Map, class T>
__device__ void fill_rest(const Map& map, const expanded_stream& stream, const slice<T>& part) {
  unsigned number = (blockIdx.x - part.tiles) * threads_per_tile + threadIdx.x;
  if (number > 0 || part.skipped == 0) {
    number += part.tiles * (threads_per_tile * blocks_per_thread<Map>);
  }
  const block words = stream.block_at(part.number_low + number, part.number_high);
#pragma unroll
  for (unsigned lane = 0; lane < Map::per_block; ++lane) {
    const unsigned i = number * Map::per_block + lane - part.skipped;  // wraps round before 0
    if (i < part.n) part.out[i] = element(map, words, lane, part.in, i);
  }
}

template <class Map, class Stream>
__global__ void __launch_bounds__(threads_per_tile)
    fill_kernel(const Map map, const Stream stream, const slice<typename Map::value_type> part) {
  if (blockIdx.x < part.tiles) {
    fill_tile(map, stream.expand(), part);
  } else {
    fill_rest(map, stream.expand(), part);
  }
}

// Throw gpurand::error. Neither looks at cudaGetLastError, which may hold the caller's own error.
void require_success(cudaError_t status);
void require_gpu_memory(const void* pointer);

// The longest slice that starts at the job's element `done`.
template <class Map, class T = typename Map::value_type>
slice<T> next_slice(const job<Map>& work, std::size_t done) {
  constexpr unsigned per_block = Map::per_block;
  constexpr std::uint64_t max_blocks = 1u << 29;  // divides 2^32, so no slice spans a carry
  constexpr unsigned min_tiles =
      64;  // with fewer, a thread for each block keeps more of the GPU busy

  const std::uint64_t index = work.at.index + done, number = index / per_block;
  const unsigned skipped = index % per_block;
  const std::uint64_t room = (max_blocks - number % max_blocks) * per_block - skipped;
  slice<T> part{reads_input<Map> ? work.in + done : nullptr,
                work.out + done,
                low(std::min<std::uint64_t>(room, work.n - done)),
                low(number),
                high(number),
                skipped,
                0};

  const auto aligned = [&](const T* first) {
    return (reinterpret_cast<std::uintptr_t>(first) - skipped * sizeof(T)) % sizeof(packet<Map>) ==
           0;
  };
  const unsigned head = (per_block - skipped) % per_block;
  const unsigned tiles =
      (part.n - std::min(head, part.n)) / (per_block * threads_per_tile * blocks_per_thread<Map>);
  if (tiles >= min_tiles && aligned(part.out) && (!reads_input<Map> || aligned(part.in))) {
    part.tiles = tiles;
  }
  return part;
}

template <class Map, class Stream>
void launch_slices(job<Map> work, Stream stream, cudaStream_t cuda_stream) {
  for (std::size_t done = 0; done < work.n;) {
    auto part = next_slice(work, done);
    const unsigned blocks = (part.skipped + part.n + Map::per_block - 1) / Map::per_block;
    const unsigned rest = blocks - part.tiles * threads_per_tile * blocks_per_thread<Map>;
    const unsigned grid = part.tiles + (rest + threads_per_tile - 1) / threads_per_tile;
    // Unlike <<<>>>, this form returns the status of this launch alone.
    void* arguments[] = {&work.map, &stream, &part};
    require_success(cudaLaunchKernel(fill_kernel<Map, Stream>, grid, threads_per_tile, arguments, 0,
                                     cuda_stream));
    done += part.n;
  }
}

template <class Map>
void run_on_gpu(const job<Map>& work, target on) {
  require_gpu_memory(work.out);
  if (reads_input<Map> && work.in != work.out) require_gpu_memory(work.in);
  if (on.where == target::kind::gpu_replayable) {
    require_aligned(on.device_copy);
    require_gpu_memory(on.device_copy);
    launch_slices(work, replayed_stream{on.device_copy, work.at.stream}, on.cuda_stream);
  } else {
    launch_slices(work, expanded_stream(work.at.seed, work.at.stream), on.cuda_stream);
  }
}

}  // namespace gpurand::detail
