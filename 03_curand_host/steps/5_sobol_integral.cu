// Estimates an integral as the mean of its integrand over points from any generator. Sobol points
// cover the cube more evenly than chance would, so their error falls faster. The risk is the
// layout: coordinate d of point i is value d * points + i, and neighbours are not one point.
// Run it alone: ./course run 03 --step 5
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "curand_host.hpp"

namespace curand_host {
namespace {

constexpr unsigned blocks = 64, threads_per_block = 256, threads = blocks * threads_per_block;

__host__ __device__ double integrand(const float* coordinates, std::size_t points, std::size_t i) {
  constexpr double pi = 3.14159265358979323846;
  double product = 1;
  for (unsigned d = 0; d < integral_dimensions; ++d) {
    product *= pi / 2 * sin(pi * coordinates[d * points + i]);
  }
  return product;
}

__global__ void sum_kernel(const float* coordinates, std::size_t points, double* sums) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0;
  for (std::size_t i = thread; i < points; i += threads) sum += integrand(coordinates, points, i);
  sums[thread] = sum;
}

double sum_on_gpu(Generator& generator, std::size_t points) {
  const DeviceArray<float> coordinates(points * integral_dimensions);
  const DeviceArray<double> sums(threads);
  generator.fill(coordinates.data(), coordinates.size());
  CUDA_LAUNCH(sum_kernel<<<blocks, threads_per_block>>>(coordinates.data(), points, sums.data()));
  const std::vector<double> on_host = sums.to_host();
  return std::accumulate(on_host.begin(), on_host.end(), 0.0);
}

double sum_on_cpu(Generator& generator, std::size_t points) {
  std::vector<float> coordinates(points * integral_dimensions);
  generator.fill(coordinates.data(), coordinates.size());
  double sum = 0;
  for (std::size_t i = 0; i < points; ++i) sum += integrand(coordinates.data(), points, i);
  return sum;
}

}  // namespace

double estimate_integral(Generator& generator, std::size_t points) {
  if (points == 0 || points > UINT32_MAX) {
    throw std::invalid_argument("an estimate takes 1 to 2^32 - 1 points, not " +
                                std::to_string(points));
  }
  if (generator.kind().is_sobol() && generator.dimensions() != integral_dimensions) {
    throw std::invalid_argument("the integral has " + std::to_string(integral_dimensions) +
                                " dimensions, not " + std::to_string(generator.dimensions()));
  }
  const auto sum = generator.place() == Place::gpu ? sum_on_gpu : sum_on_cpu;
  return sum(generator, points) / static_cast<double>(points);
}

double integral_error(Generator& generator, std::size_t points, unsigned repeats) {
  if (repeats == 0) throw std::invalid_argument("an error needs at least one estimate");
  double squares = 0;
  for (unsigned repeat = 0; repeat < repeats; ++repeat) {
    squares += std::pow(estimate_integral(generator, points) - exact_integral, 2);
  }
  return std::sqrt(squares / repeats);
}

}  // namespace curand_host
