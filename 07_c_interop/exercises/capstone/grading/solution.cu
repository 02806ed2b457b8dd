// A gold answer. Three decisions make it:
// - A shop's numbers depend on the seed, the hour and the shop, and on nothing else. So neither the
//   launch shape nor a restart can change them.
// - A queue crosses memory twice in a call, however many minutes the call plays.
// - The sums are whole numbers, which are exact in any order.
#include <cmath>
#include <gpurand/quick_engine.hpp>

#include "capstone.hpp"
#include "cuda_check.hpp"

using Sum = unsigned long long;  // atomicAdd's type for 64 bits

// A quick engine can't jump. So each hour gets a fresh one, and a restart in the middle of an hour
// draws that hour's earlier numbers again, and throws them away.
constexpr std::uint32_t minutes_per_hour = 60;

__device__ std::uint32_t play(Town town, std::uint32_t shop, std::uint32_t queue,
                              std::uint32_t from, std::uint32_t to) {
  const gpurand::bernoulli arrival(town.arrive), service(town.serve);
  for (std::uint32_t minute = from; minute < to;) {
    const std::uint32_t hour = minute / minutes_per_hour;
    gpurand::quick_engine random(town.seed, hour, shop);
    for (std::uint32_t word = 0; word < 2 * (minute % minutes_per_hour); ++word) random();

    for (const std::uint32_t end = min(to, (hour + 1) * minutes_per_hour); minute < end; ++minute) {
      // Every minute takes two words, even if nobody waits. That is how a restart finds its place.
      const bool arrives = random.draw(arrival);
      const bool serves = random.draw(service);
      queue += arrives;
      queue -= serves && queue > 0;
    }
  }
  return queue;
}

__device__ void add_for_warp(Sum mine, Sum* total) {
  for (unsigned half = 16; half > 0; half /= 2) mine += __shfl_down_sync(0xffffffff, mine, half);
  if (threadIdx.x % 32 == 0) atomicAdd(total, mine);
}

// totals[0] is the sum of the queues, and totals[1] the sum of their squares.
__global__ void play_town(Town town, std::uint32_t* queues, std::uint32_t from, std::uint32_t to,
                          Sum* totals) {
  const std::uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  Sum sum = 0, squares = 0;
  for (std::uint32_t shop = thread; shop < town.shops; shop += gridDim.x * blockDim.x) {
    const std::uint32_t queue = play(town, shop, queues[shop], from, to);
    queues[shop] = queue;
    sum += queue;
    squares += Sum{queue} * queue;
  }
  add_for_warp(sum, &totals[0]);
  add_for_warp(squares, &totals[1]);
}

Estimate simulate(Town town, std::uint32_t* queues, std::uint32_t from, std::uint32_t to,
                  LaunchShape shape) {
  const DeviceArray<Sum> totals(std::vector<Sum>{0, 0});
  CUDA_LAUNCH(play_town<<<shape.blocks, shape.threads>>>(town, queues, from, to, totals.data()));
  const std::vector<Sum> sums = totals.to_host();

  const double shops = town.shops;
  const double mean = static_cast<double>(sums[0]) / shops;
  const double variance = static_cast<double>(sums[1]) / shops - mean * mean;
  return {mean, std::sqrt(variance / shops)};
}
