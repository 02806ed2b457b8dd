// The GPU's fill. Writing memory is the limit, provided that few instructions go with each store.
// So a thread stores a whole Philox block's values at once, and the host works out which part of
// the array needs no bounds checks. That part is cut into tiles, one for each thread block.
#pragma once

#include "gpu/moderate_log_normal.hpp"
#include "gpu/standard.hpp"
#include "gpu/words.cuh"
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
template <class T>
inline constexpr unsigned blocks_per_thread<exponential<T>> = sizeof(T) == 8 ? 8 : 16;
template <class T>
inline constexpr unsigned blocks_per_thread<moderate_log_normal<T>> = sizeof(T) == 4 ? 16 : 8;
template <class T>  // of 16 bits
inline constexpr unsigned blocks_per_thread<normal<T>> = 16;
template <>
inline constexpr unsigned blocks_per_thread<standard_normal> = 16;
template <>
inline constexpr unsigned blocks_per_thread<standard_log_normal> = 16;
template <>  // a thread that both loads and stores 16 bytes has enough to do
inline constexpr unsigned blocks_per_thread<dropout_map<float>> = 1;

// One launch. Its blocks share the high word of their number, and its indices fit in 32 bits.
// The array is a head, which ends on a cache line's boundary, then the tiles, and then a tail.
template <class T>
struct slice {
  const T* in;
  T* out;
  uint32_t n;
  uint32_t number_low, number_high;  // of the block that holds element 0
  uint32_t skipped;                  // that block's slots before element 0
  uint32_t tiles;
  uint32_t tiles_begin, tiles_end;  // in elements
};

// As many values as a block gives. They move in one load or store.
template <class Map, class T = typename Map::value_type>
struct alignas(sizeof(T) * Map::per_block) packet {
  T slot[Map::per_block];
};

// The tuned path, for arrays in which each block's values make one aligned packet.
template <class Map>
struct aligned_tile {
  using T = typename Map::value_type;
  static constexpr unsigned count = blocks_per_thread<Map>, packets = threads_per_tile * count;

  __device__ static void fill(const Map& map, const expanded_stream& stream, const slice<T>& part) {
    const unsigned first_packet = blockIdx.x * packets + threadIdx.x;
    const unsigned first =
        part.number_low + (part.skipped + part.tiles_begin) / Map::per_block + first_packet;
    const unsigned start = part.tiles_begin + first_packet * Map::per_block;

    packet<Map> values[count];
    if constexpr (reads_input<Map>) {  // all loads first, so that they are in flight together
      const auto* in = reinterpret_cast<const packet<Map>*>(part.in + start);
#pragma unroll
      for (unsigned k = 0; k < count; ++k) values[k] = in[k * threads_per_tile];
    }
    block words[count];
#pragma unroll
    for (unsigned k = 0; k < count; ++k) {
      // block_after trades a product for a sum, and an integer's map has more than enough sums.
      words[k] = is_float<T> ? stream.block_after(first, part.number_high, k * threads_per_tile)
                             : stream.block_at(first + k * threads_per_tile, part.number_high);
    }
    auto* out = reinterpret_cast<packet<Map>*>(part.out + start);
#pragma unroll
    for (unsigned k = 0; k < count; ++k) {
#pragma unroll
      for (unsigned slot = 0; slot < Map::per_block; ++slot) {
        values[k].slot[slot] = element(map, map(words[k], slot), values[k].slot, slot);
      }
      out[k * threads_per_tile] = values[k];  // a warp writes 512 adjacent bytes
    }
  }
};

// The plain path, for both ends and for arrays with too few tiles. Of the elements from `begin` to
// `end`, a thread writes those of one block.
template <class Map, class T>
__device__ void fill_range(const Map& map, const expanded_stream& stream, const slice<T>& part,
                           unsigned begin, unsigned end, unsigned thread) {
  const unsigned number = (part.skipped + begin) / Map::per_block + thread;
  const block words = stream.block_at(part.number_low + number, part.number_high);
#pragma unroll
  for (unsigned slot = 0; slot < Map::per_block; ++slot) {
    const unsigned i = number * Map::per_block + slot - part.skipped;  // wraps round before 0
    if (i >= begin && i < end) part.out[i] = element(map, map(words, slot), part.in, i);
  }
}

// The first thread blocks take the tiles, the next ones the tail, and the last any head.
template <class Tile, class Map, class Stream>
__global__ void __launch_bounds__(threads_per_tile)
    fill_kernel(const Map map, const Stream stream, const slice<typename Map::value_type> part) {
  if (blockIdx.x < part.tiles) return Tile::fill(map, stream.expand(), part);
  const bool in_head = part.tiles_begin > 0 && blockIdx.x == gridDim.x - 1;
  const unsigned threads_before = in_head ? 0 : (blockIdx.x - part.tiles) * threads_per_tile;
  fill_range(map, stream.expand(), part, in_head ? 0 : part.tiles_end,
             in_head ? part.tiles_begin : part.n, threads_before + threadIdx.x);
}

}  // namespace gpurand::detail
