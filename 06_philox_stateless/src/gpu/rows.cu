// The GPU's fill of rows. Every distribution has just one kernel here, for all shapes and for both
// kinds of target, since each kernel adds to the time that the library takes to compile and load.
#include <algorithm>

#include "gpu/addresses.hpp"
#include "gpu/replay.cuh"
#include "rows_job.hpp"

namespace gpurand::detail {
namespace {

constexpr unsigned threads = 256;

// A thread makes one piece at a time, which is the values of one Philox block.
template <class T, unsigned Size>
struct alignas(sizeof(T) * Size) piece {
  T value[Size];
};

// Stores those of the values that lie in the row. Their first `column` may be below 0.
template <class T, unsigned Size>
__device__ void store(const piece<T, Size>& values, T* row, int64_t column, int64_t length) {
  const bool is_whole = column >= 0 && column <= length - Size;
  const auto address = reinterpret_cast<std::uintptr_t>(row) + column * sizeof(T);
  if (is_whole && address % sizeof values == 0) {
    *reinterpret_cast<piece<T, Size>*>(row + column) = values;
  } else {
#pragma unroll
    for (int k = 0; k < int{Size}; ++k) {
      if (column + k >= 0 && column + k < length) row[column + k] = values.value[k];
    }
  }
}

// A single value is always inside its row, and aligned.
template <class T>
__device__ void store(const piece<T, 1>& values, T* row, int64_t column, int64_t /*length*/) {
  row[column] = values.value[0];
}

template <class Map>
__device__ auto make_piece(const Map& map, block words, [[maybe_unused]] std::size_t row_begin,
                           [[maybe_unused]] int64_t column, [[maybe_unused]] int64_t length) {
  piece<typename Map::value_type, Map::per_block> values;
  if constexpr (is_per_element<Map>) {
    // A slot outside the row has no parameters, and borrows those at the row's end.
    auto places = map.places_of(row_begin + (column < 0 ? 0 : column));
#pragma unroll
    for (int slot = 0; slot < int{Map::per_block}; ++slot) {
      if (slot > 0 && column + slot > 0 && column + slot < length) places = map.after(places);
      values.value[slot] = draw(map, words, slot, places);
    }
  } else {
#pragma unroll
    for (unsigned slot = 0; slot < Map::per_block; ++slot) {
      values.value[slot] = from_block(map, words, slot);
    }
  }
  return values;
}

// A piece's row, and its number in that row. Adding two of these spares a division for each piece.
struct piece_place {
  std::size_t row, number;

  GPURAND_INLINE piece_place(unsigned pieces_before, std::size_t pieces_per_row)
      : row(pieces_before / pieces_per_row), number(pieces_before % pieces_per_row) {}

  __device__ void add(piece_place step, std::size_t pieces_per_row) {
    number += step.number;
    const bool carries = number >= pieces_per_row;
    row += step.row + carries;
    if (carries) number -= pieces_per_row;
  }
};

template <class Map>
__global__ void __launch_bounds__(threads)
    rows_kernel(const rows_job<Map> work, std::size_t pieces_per_row, piece_place step,
                const generator* device_copy) {
  constexpr unsigned size = Map::per_block;
  const position at = replayed(work.whole.at, device_copy);
  const uint64_t seed = seed_for<distribution_of<Map>>(at.seed);
  const int64_t length = work.chosen.length;

#pragma unroll 1
  for (piece_place own(blockIdx.x * threads + threadIdx.x, pieces_per_row);
       own.row < work.chosen.count; own.add(step, pieces_per_row)) {
    const std::size_t row_begin = own.row * length;
    const uint64_t start = at.index + work.chosen.start(own.row);
    const int64_t column = own.number * size - start % size;
    if (column >= length) continue;

    const block words = block_at(seed, at.stream, (start + column) / size);
    store(make_piece(work.whole.map, words, row_begin, column, length), work.whole.out + row_begin,
          column, length);
  }
}

}  // namespace

template <class Map>
void run_on_gpu([[maybe_unused]] const rows_job<Map>& work, [[maybe_unused]] target on) {
  if constexpr (is_ever_run<Map>) {
    const cudaStream_t cuda_stream = cuda_stream_of(on);
    rows_job<Map> on_card{with_card_addresses(work.whole, cuda_stream), work.chosen};
    if (work.chosen.has_starts) on_card.chosen.starts = reachable(work.chosen.starts, cuda_stream);

    // Enough for a row that starts in a piece's last slot. Another row may leave the last one idle.
    constexpr unsigned size = Map::per_block;
    const std::size_t pieces_per_row = (work.chosen.length + 2 * (size - 1)) / size;
    // A thread takes several pieces, to spread its start-up, once any card has enough to do.
    constexpr std::size_t per_thread = 8, min_grid = 4096, max_grid = 1 << 20;
    const std::size_t needed = (work.chosen.count * pieces_per_row - 1) / threads + 1;
    const unsigned grid =
        low(std::min(needed, std::clamp(needed / per_thread, min_grid, max_grid)));
    launch(&rows_kernel<Map>, grid, threads, cuda_stream, on_card, pieces_per_row,
           piece_place(grid * threads, pieces_per_row), device_copy_of(on));
  }
}

#define INSTANTIATE(Map, ...) template void run_on_gpu(const rows_job<Map>&, target);
GPURAND_FOR_EACH_FILL(INSTANTIATE)
#define INSTANTIATE_PER_ELEMENT(D, ...) INSTANTIATE(per_element<D>, )
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE_PER_ELEMENT)

}  // namespace gpurand::detail
