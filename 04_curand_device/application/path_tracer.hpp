// Lesson 04's application: a small path tracer. It colours each pixel by following rays that bounce
// at random until they reach the sky. Nobody knows beforehand how many numbers a ray will need, so
// an array of them won't do: every pixel draws from a state of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace curand_device {

enum class Seeding {
  subsequence_per_pixel,  // sound
  same_for_every_pixel,   // the mistake of leaving the thread's number out of curand_init
};

struct Shot {
  unsigned width, height;  // in pixels, 1 to 4096 each
  unsigned rays_per_pixel;
};

// The light in each pixel, as red, green and blue, row by row from the top. Full white is 1.
std::vector<float> render_on_gpu(std::uint64_t seed, Seeding seeding, Shot shot);
std::vector<float> render_on_cpu(std::uint64_t seed, Seeding seeding, Shot shot);

// An experiment with known answers. Each thread bounces one ray off the floor, right under a ball
// of radius 1 whose centre is at height 2.
struct Probe {
  unsigned tries;        // the points that rejection sampling tried, the accepted one included
  unsigned reached_sky;  // 1 if the ray missed the ball, and 0 if it hit
};
inline constexpr double exact_sky_share = 0.75;  // the ball hides (radius / height)^2 of the light
inline constexpr double exact_tries = 6 / 3.14159265358979323846;  // cube's volume over ball's

std::vector<Probe> probe_on_gpu(std::uint64_t seed, Seeding seeding, unsigned threads);
std::vector<Probe> probe_on_cpu(std::uint64_t seed, Seeding seeding, unsigned threads);

// path_statistics.cpp: what the probes and the images say.
inline constexpr unsigned warp_size = 32;

struct Estimate {
  double mean, error_bar;  // the error bar is one standard error
};
Estimate sky_share(const std::vector<Probe>& probes);
// The mean tries of the slowest thread in each group: 1 gives a thread's own, and 32 a warp's.
Estimate tries_of_slowest(const std::vector<Probe>& probes, unsigned group);
double exact_tries_of_slowest(unsigned group);
// The share of two images' values that differ by less than a screen can show.
double share_alike(const std::vector<float>& image, const std::vector<float>& other);

}  // namespace curand_device
