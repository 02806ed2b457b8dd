// A path tracer with one thread and one cuRAND state for each pixel. Directions come from rejection
// sampling, so the threads of a warp need different numbers of tries, and all wait for the slowest.
// The risk is the seeding: pixels that share their numbers also share their errors.

// cuRAND's device functions also run on the CPU, if this is defined before its header.
#undef QUALIFIERS
#define QUALIFIERS static __forceinline__ __host__ __device__

#include "path_tracer.hpp"

#include "curand_device.hpp"
#include "scene.cuh"

namespace curand_device {
namespace {

constexpr unsigned max_bounces = 8;  // by then a ray carries almost no light
constexpr unsigned max_side = 4096;

// [rejection]
// Rejection sampling: try points in the cube around the unit ball, until one lies in the ball.
// Every point of the ball is then equally likely.
__host__ __device__ Vector point_in_ball(curandState& state, unsigned& tries) {
  while (true) {
    ++tries;
    const float x = 2 * curand_uniform(&state) - 1;
    const float y = 2 * curand_uniform(&state) - 1;
    const float z = 2 * curand_uniform(&state) - 1;
    if (x * x + y * y + z * z <= 1) return {x, y, z};
  }
}
// [/rejection]

// A matt surface scatters light in all directions, but mostly outward. Adding a random direction
// to the outward one gives exactly the right mixture, which is called Lambert's law.
__host__ __device__ Ray bounce(Vector point, Vector outward, curandState& state, unsigned& tries) {
  return {point, unit(outward + unit(point_in_ball(state, tries)))};
}

// [path]
// Follows a ray backwards, from the camera to the sky. Each surface on the way tints its light.
__host__ __device__ Colour follow(Ray ray, curandState& state) {
  Colour tint{1, 1, 1};
  unsigned tries = 0;
  for (unsigned bounces = 0; bounces <= max_bounces; ++bounces) {
    const Hit hit = first_hit(ray);
    if (!hit.found) return tint * sky_light(ray.direction);
    tint = tint * hit.colour;
    ray = bounce(hit.point, hit.outward, state, tries);
  }
  return {0, 0, 0};
}
// [/path]

// The mean of several rays, each through a random point of the pixel.
__host__ __device__ Colour colour_of(unsigned pixel, Shot shot, curandState& state) {
  const unsigned column = pixel % shot.width, row = pixel / shot.width;
  const auto width = static_cast<float>(shot.width), height = static_cast<float>(shot.height);
  Colour sum{0, 0, 0};
  for (unsigned ray = 0; ray < shot.rays_per_pixel; ++ray) {
    const float x = static_cast<float>(column) + curand_uniform(&state);
    const float y = static_cast<float>(row) + curand_uniform(&state);
    sum = sum + follow(camera_ray((x - width / 2) / width, (height / 2 - y) / width), state);
  }
  return sum * (1 / static_cast<float>(shot.rays_per_pixel));
}

__host__ __device__ Probe probe(curandState& state) {
  const Ball overhead{{0, 2, 0}, 1, {}};
  unsigned tries = 0;
  const Ray ray = bounce({0, 0, 0}, {0, 1, 0}, state, tries);
  return {tries, distance_to(overhead, ray) == never};
}

__host__ __device__ unsigned subsequence_of(unsigned pixel, Seeding seeding) {
  return seeding == Seeding::subsequence_per_pixel ? pixel : 0;
}

// The state is made here and used up here, so it never has to be stored.
__global__ void render(std::uint64_t seed, Seeding seeding, Shot shot, Colour* image) {
  const unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= shot.width * shot.height) return;
  curandState state;
  curand_init(seed, subsequence_of(pixel, seeding), /*offset=*/0, &state);
  image[pixel] = colour_of(pixel, shot, state);
}

__global__ void run_probes(std::uint64_t seed, Seeding seeding, unsigned threads, Probe* probes) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (thread >= threads) return;
  curandState state;
  curand_init(seed, subsequence_of(static_cast<unsigned>(thread), seeding), /*offset=*/0, &state);
  probes[thread] = probe(state);
}

unsigned pixels_of(Shot shot) {
  if (shot.width == 0 || shot.width > max_side || shot.height == 0 || shot.height > max_side ||
      shot.rays_per_pixel == 0) {
    throw std::invalid_argument("an image has sides of 1 to " + std::to_string(max_side) +
                                " pixels, and 1 or more rays for each pixel");
  }
  return shot.width * shot.height;
}

std::vector<float> as_floats(const std::vector<Colour>& image) {
  std::vector<float> floats;
  for (const Colour& colour : image) floats.insert(floats.end(), {colour.x, colour.y, colour.z});
  return floats;
}

}  // namespace

std::vector<float> render_on_gpu(std::uint64_t seed, Seeding seeding, Shot shot) {
  const DeviceArray<Colour> image(pixels_of(shot));
  CUDA_LAUNCH(
      render<<<blocks_for(image.size()), threads_per_block>>>(seed, seeding, shot, image.data()));
  return as_floats(image.to_host());
}

// reference_states gives the states of curand_init, in a way that suits a CPU better.
std::vector<float> render_on_cpu(std::uint64_t seed, Seeding seeding, Shot shot) {
  std::vector<Colour> image(pixels_of(shot));
  const std::vector<curandState> states = reference_states<curandState>(seed, image.size());
  for (unsigned pixel = 0; pixel < image.size(); ++pixel) {
    curandState state = states[subsequence_of(pixel, seeding)];
    image[pixel] = colour_of(pixel, shot, state);
  }
  return as_floats(image);
}

std::vector<Probe> probe_on_gpu(std::uint64_t seed, Seeding seeding, unsigned threads) {
  const DeviceArray<Probe> probes(require_states(threads));
  CUDA_LAUNCH(run_probes<<<blocks_for(threads), threads_per_block>>>(seed, seeding, threads,
                                                                     probes.data()));
  return probes.to_host();
}

std::vector<Probe> probe_on_cpu(std::uint64_t seed, Seeding seeding, unsigned threads) {
  std::vector<Probe> probes(require_states(threads));
  const std::vector<curandState> states = reference_states<curandState>(seed, threads);
  for (unsigned thread = 0; thread < threads; ++thread) {
    curandState state = states[subsequence_of(thread, seeding)];
    probes[thread] = probe(state);
  }
  return probes;
}

}  // namespace curand_device
