// The tuned path for shards. When a fill starts at index 1, or at a pointer one element off, an
// aligned packet holds the end of one block and the start of the next. Storing those values one by
// one takes four times as long. So each lane still computes one block and stores one packet, and
// a warp shuffle brings it the values that it lacks:
//
//              lane 0     lane 1     lane 2
//   computes   0 1 2 3    4 5 6 7    8 9 10 11
//   stores       1 2 3 4    5 6 7 8    9 10 11 12
//
// A warp takes several rows of 32 blocks, and lane 31 gets its values from lane 0's next row. The
// last row has no next one, so it leaves its last few packets to the following warp.
#pragma once

#include "gpu/fill.cuh"

namespace gpurand::detail {

inline constexpr unsigned lanes = 32, all_lanes = 0xffffffff;

// As measured on an H200. More rows waste a smaller share of the blocks, and need more registers.
template <class Map>
inline constexpr unsigned rows_per_warp = reads_input<Map> ? 6 : 8;
template <>
inline constexpr unsigned rows_per_warp<fast_normal> = 12;
template <>
inline constexpr unsigned rows_per_warp<normal<float>> = 12;
template <>
inline constexpr unsigned rows_per_warp<standard_normal> = 12;

// The packets left to the following warp fill one 32-byte sector, the unit in which memory is
// written, so that no two warps share a sector.
template <class Map>
inline constexpr unsigned packets_left_over = 32 / sizeof(packet<Map>);

// This lane's packet without its first `Bytes` bytes, and then the start of the following packet.
template <unsigned Bytes, class Packet>
__device__ Packet shifted(Packet own, Packet in_next_row, unsigned lane) {
  constexpr unsigned size = sizeof(Packet) / 4;
  uint32_t words[2 * size];
  memcpy(words, &own, sizeof own);
  memcpy(words + size, &in_next_row, sizeof own);
#pragma unroll
  for (unsigned i = 0; i < size; ++i) {
    const uint32_t offered = lane == 0 ? words[size + i] : words[i];
    if (4 * i + 1 <= Bytes)
      words[size + i] = __shfl_sync(all_lanes, offered, static_cast<int>((lane + 1) % lanes));
  }
#pragma unroll
  for (unsigned i = 0; i < size; ++i) {
    const uint64_t pair = uint64_t{words[i + Bytes / 4 + 1]} << 32 | words[i + Bytes / 4];
    words[i] = low(pair >> Bytes % 4 * 8);
  }
  memcpy(&own, words, sizeof own);
  return own;
}

template <class Map>
struct shifted_tile {
  using T = typename Map::value_type;
  using drawn_type = std::invoke_result_t<const Map&, block, unsigned>;
  static constexpr unsigned per_block = Map::per_block, rows = rows_per_warp<Map>;
  static constexpr unsigned packets_per_warp = rows * lanes - packets_left_over<Map>;
  static constexpr unsigned packets = threads_per_tile / lanes * packets_per_warp;

  __device__ static unsigned lane() { return threadIdx.x % lanes; }
  __device__ static bool is_stored(unsigned row) {
    return row + 1 < rows || lane() < lanes - packets_left_over<Map>;
  }

  __device__ static void fill(const Map& map, const expanded_stream& stream, const slice<T>& part) {
    const unsigned warp = (blockIdx.x * threads_per_tile + threadIdx.x) / lanes;
    const unsigned start = part.tiles_begin + (warp * packets_per_warp + lane()) * per_block;
    const unsigned first = part.number_low + (part.skipped + start) / per_block;

    packet<Map> values[rows];
    if constexpr (reads_input<Map>) load(part.in + start, values);
    packet<Map, drawn_type> drawn[rows];
#pragma unroll
    for (unsigned row = 0; row < rows; ++row) {
      const block words = stream.block_at(first + row * lanes, part.number_high);
#pragma unroll
      for (unsigned slot = 0; slot < per_block; ++slot) drawn[row].slot[slot] = map(words, slot);
    }
    // Without an input, a shift of 0 would have gone to the aligned tile.
    store<reads_input<Map> ? 0 : 1>((part.skipped + part.tiles_begin) % per_block, map, drawn,
                                    values, reinterpret_cast<packet<Map>*>(part.out + start));
  }

  // The input need not be aligned as the output is.
  __device__ static void load(const T* in, packet<Map> (&values)[rows]) {
    const bool whole = reinterpret_cast<std::uintptr_t>(in) % sizeof(packet<Map>) == 0;
#pragma unroll
    for (unsigned row = 0; row < rows; ++row) {
      const T* from = in + (is_stored(row) ? row : 0) * lanes * per_block;  // never past the end
      if (whole) {
        values[row] = *reinterpret_cast<const packet<Map>*>(from);
      } else {
#pragma unroll
        for (unsigned slot = 0; slot < per_block; ++slot) values[row].slot[slot] = from[slot];
      }
    }
  }

  // Registers can't be indexed at run time, so each shift has its own copy of this function.
  template <unsigned Shift>
  __device__ static void store([[maybe_unused]] unsigned shift, const Map& map,
                               const packet<Map, drawn_type> (&drawn)[rows],
                               packet<Map> (&values)[rows], packet<Map>* out) {
    if constexpr (Shift + 1 < per_block) {
      if (shift > Shift) return store<Shift + 1>(shift, map, drawn, values, out);
    }
#pragma unroll
    for (unsigned row = 0; row < rows; ++row) {
      const auto mine =
          shifted<Shift * sizeof(drawn_type)>(drawn[row], drawn[(row + 1) % rows], lane());
#pragma unroll
      for (unsigned slot = 0; slot < per_block; ++slot) {
        values[row].slot[slot] = element(map, mine.slot[slot], values[row].slot, slot);
      }
      if (is_stored(row)) out[row * lanes] = values[row];
    }
  }
};

}  // namespace gpurand::detail
