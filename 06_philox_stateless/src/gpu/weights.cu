// Choices by weight on the GPU. A call has no memory of its own in which blocks could meet, so one
// block reads a whole row. It cuts the row into a segment for each thread, and keeps the sum of the
// shares up to the end of each. A draw searches those sums, and then halves one segment until an
// item is left. Where a few rows have many draws, several blocks each make the same sums.
#include <algorithm>

#include "gpu/runtime.hpp"
#include "weights_job.hpp"

namespace gpurand::detail {
namespace {

constexpr unsigned warp_size = 32, whole_warp = 0xffffffff;
constexpr unsigned plain_threads = 256, max_threads = 1024, max_grid = 1 << 16;
constexpr unsigned loads_at_once = 8;    // by one thread, to hide the memory's delay
constexpr unsigned enough_blocks = 256;  // to keep a large card busy

// All but `parts` are powers of two.
struct block_plan {
  unsigned threads;
  unsigned segment;  // its items
  unsigned lanes;    // the threads of a *team*, which read a segment side by side
  unsigned parts;    // the blocks that share a row's draws
};

// Visits every stride-th weight from `first` up to `end`.
template <class W, class Visit>
__device__ void for_each_weight(const W* weights, unsigned first, unsigned end, unsigned stride,
                                Visit visit) {
  for (; first + (loads_at_once - 1) * stride < end; first += loads_at_once * stride) {
    W loaded[loads_at_once];
    GPURAND_UNROLL_ON_GPU
    for (unsigned k = 0; k < loads_at_once; ++k) loaded[k] = weights[first + k * stride];
    GPURAND_UNROLL_ON_GPU
    for (const W weight : loaded) visit(weight);
  }
  for (; first < end; first += stride) visit(weights[first]);
}

// Each thread's entry is combined with all those before it: first in its warp, and then with the
// last entry of each earlier warp. Returns the block's last entry.
template <class Combine>
__device__ uint64_t scan(uint64_t* entries, Combine combine) {
  __syncthreads();
  uint64_t own = entries[threadIdx.x];
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    const uint64_t earlier = __shfl_up_sync(whole_warp, own, distance);
    if (threadIdx.x % warp_size >= distance) own = combine(own, earlier);
  }
  entries[threadIdx.x] = own;
  __syncthreads();
  for (unsigned last = warp_size - 1; last < threadIdx.x; last += warp_size) {
    own = combine(own, entries[last]);
  }
  __syncthreads();
  entries[threadIdx.x] = own;
  __syncthreads();
  return entries[blockDim.x - 1];
}

template <class W>
__device__ void pick_in_row(const pick_job<W>& work, block_plan plan, std::size_t row,
                            unsigned part, uint64_t* sums) {
  const W* weights = work.weights + row * work.items;
  const unsigned teams = plan.threads / plan.lanes, team = threadIdx.x / plan.lanes,
                 lane = threadIdx.x % plan.lanes;

  word_for<W> top_rank = 0;
  for_each_weight(weights, threadIdx.x, work.items, plan.threads, [&](W weight) {
    if (rank_of(weight) > top_rank) top_rank = rank_of(weight);
  });
  sums[threadIdx.x] = top_rank;
  top_rank = static_cast<word_for<W>>(scan(sums, [](auto a, auto b) { return a > b ? a : b; }));
  __syncthreads();

  // A bad row counts as empty, so that its total is 0.
  const unsigned items = is_good_row<W>(top_rank) ? work.items : 0;
  const share_scale<W> share(items > 0 ? bit_cast<W>(top_rank) : W{1}, work.item_bits);
  // The whole warp calls this together, and each team gets its own sum.
  const auto team_sum = [&](unsigned first, unsigned count) {
    uint64_t sum = 0;
    for_each_weight(weights, first + lane, first + count < items ? first + count : items,
                    plan.lanes, [&](W weight) { sum += share(weight); });
    for (unsigned flip = 1; flip < plan.lanes; flip *= 2) {
      sum += __shfl_xor_sync(whole_warp, sum, static_cast<int>(flip));
    }
    return sum;
  };
  for (unsigned s = team; s < plan.threads; s += teams) {
    const uint64_t sum = team_sum(s * plan.segment, plan.segment);
    if (lane == 0) sums[s] = sum;
  }
  const uint64_t total = scan(sums, [](auto a, auto b) { return a + b; });

  // A warp goes on while its first team has a draw. Only the thread that writes an item reads its
  // uniform, since the two may be the same memory.
  const unsigned team_in_warp = threadIdx.x % warp_size / plan.lanes;
  for (std::size_t draw = part * teams + team; draw - team_in_warp < work.draws;
       draw += plan.parts * teams) {
    const bool writes = lane == 0 && draw < work.draws;
    uint64_t point = writes ? point_of(work.uniforms[row * work.draws + draw], total) : total;
    point = __shfl_sync(whole_warp, point, 0, static_cast<int>(plan.lanes));
    const bool has_item = point < total;
    const unsigned s = has_item ? first_above(sums, plan.threads, point) : 0;
    if (s > 0) point -= sums[s - 1];
    unsigned item = s * plan.segment;
    for (unsigned half = plan.segment / 2; half > 0; half /= 2) {
      const uint64_t sum = team_sum(item, has_item ? half : 0);
      if (sum <= point) {
        point -= sum;
        item += half;
      }
    }
    if (writes) work.out[row * work.draws + draw] = has_item ? item : no_item;
  }
}

template <class W>
__global__ void __launch_bounds__(max_threads)
    large_rows_kernel(const pick_job<W> work, const block_plan plan) {
  __shared__ uint64_t sums[max_threads];
  for (std::size_t row = blockIdx.x / plan.parts; row < work.rows; row += gridDim.x / plan.parts) {
    pick_in_row(work, plan, row, blockIdx.x % plan.parts, sums);
    __syncthreads();
  }
}

template <class W>
__global__ void __launch_bounds__(plain_threads) small_rows_kernel(const pick_job<W> work) {
  for (std::size_t row = blockIdx.x * plain_threads + threadIdx.x; row < work.rows;
       row += gridDim.x * plain_threads) {
    work.pick_in_small_row(row);
  }
}

template <class W>
__global__ void __launch_bounds__(plain_threads) race_kernel(const race_job<W> work) {
  for (std::size_t i = blockIdx.x * plain_threads + threadIdx.x; i < work.n;
       i += gridDim.x * plain_threads) {
    work.keys[i] = work.key_at(i);
  }
}

unsigned grid_for(std::size_t n, unsigned per_block) {
  return low(std::min<std::size_t>((n - 1) / per_block + 1, max_grid));
}

// A thread needs some 32 weights, or 4 draws, to repay its part in the two scans.
block_plan plan_for(std::size_t rows, unsigned items, std::size_t draws) {
  const auto power_of_two_from = [](std::size_t n) { return 1u << bits_to_number(n); };
  block_plan plan{};
  plan.threads = power_of_two_from(std::clamp<std::size_t>(
      std::max<std::size_t>(items / 32, draws / 4), warp_size, max_threads));
  plan.segment = power_of_two_from((items - 1) / plan.threads + 1);
  plan.lanes = std::clamp(plan.segment / loads_at_once, 1u, warp_size);
  plan.parts = low(
      std::clamp<std::size_t>(enough_blocks / rows, 1, grid_for(draws, plan.threads / plan.lanes)));
  return plan;
}

}  // namespace

template <class W>
void run_on_gpu(const pick_job<W>& work, target on) {
  const cudaStream_t cuda_stream = cuda_stream_of(on);
  pick_job<W> on_card = work;
  on_card.weights = reachable(work.weights, cuda_stream);
  on_card.uniforms = reachable(work.uniforms, cuda_stream);
  on_card.out = reachable(work.out, cuda_stream);
  if (work.has_small_rows()) {
    const unsigned grid = grid_for(work.rows, plain_threads);
    launch(&small_rows_kernel<W>, grid, plain_threads, cuda_stream, on_card);
  } else {
    const block_plan plan = plan_for(work.rows, work.items, work.draws);
    const unsigned grid = grid_for(work.rows, 1) * plan.parts;
    launch(&large_rows_kernel<W>, grid, plan.threads, cuda_stream, on_card, plan);
  }
}

template <class W>
void run_on_gpu(const race_job<W>& work, target on) {
  const cudaStream_t cuda_stream = cuda_stream_of(on);
  race_job<W> on_card = work;
  on_card.weights = reachable(work.weights, cuda_stream);
  on_card.exponentials = reachable(work.exponentials, cuda_stream);
  on_card.keys = reachable(work.keys, cuda_stream);
  launch(&race_kernel<W>, grid_for(work.n, plain_threads), plain_threads, cuda_stream, on_card);
}

template void run_on_gpu(const pick_job<float>&, target);
template void run_on_gpu(const pick_job<double>&, target);
template void run_on_gpu(const race_job<float>&, target);
template void run_on_gpu(const race_job<double>&, target);

}  // namespace gpurand::detail
