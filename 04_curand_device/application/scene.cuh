// The path tracer's world: a floor, a few balls, the sky and a camera. Nothing here is random.
// x points to the right, y up, and z away from the camera.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

namespace curand_device {

struct Vector {
  float x, y, z;
};
using Colour = Vector;  // red, green and blue

__host__ __device__ inline Vector operator+(Vector a, Vector b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
__host__ __device__ inline Vector operator-(Vector a, Vector b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
__host__ __device__ inline Vector operator*(Vector a, Vector b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
__host__ __device__ inline Vector operator*(Vector a, float factor) {
  return a * Vector{factor, factor, factor};
}
__host__ __device__ inline float dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The same direction, with length 1. A vector of length 0 stays as it is.
__host__ __device__ inline Vector unit(Vector a) {
  return a * (1 / sqrtf(fmaxf(dot(a, a), 1e-30F)));
}

struct Ray {
  Vector start, direction;  // the direction has length 1
};

struct Ball {
  Vector centre;
  float radius;
  Colour colour;  // the share of red, green and blue light that it reflects
};

struct Hit {
  bool found;
  Vector point;
  Vector outward;  // at right angles to the surface, with length 1
  Colour colour;
};

constexpr float never = 1e30F;     // the distance to what a ray misses
constexpr float too_near = 1e-3F;  // so that rounding can't make a ray hit the surface that it left

__host__ __device__ inline float distance_to(Ball ball, Ray ray) {
  const Vector to_centre = ball.centre - ray.start;
  const float to_closest_point = dot(to_centre, ray.direction);
  const float miss_squared = dot(to_centre, to_centre) - to_closest_point * to_closest_point;
  if (miss_squared > ball.radius * ball.radius) return never;
  const float distance = to_closest_point - sqrtf(ball.radius * ball.radius - miss_squared);
  return distance > too_near ? distance : never;
}

__host__ __device__ inline Hit first_hit(Ray ray) {
  const Ball balls[] = {{{-2.0F, 0.75F, 0.2F}, 0.75F, {0.85F, 0.22F, 0.04F}},
                        {{0.0F, 1.1F, 0.9F}, 1.1F, {0.8F, 0.78F, 0.74F}},
                        {{1.75F, 0.6F, -0.5F}, 0.6F, {0.05F, 0.25F, 0.7F}}};
  const Colour floor_colour{0.6F, 0.56F, 0.5F};

  Hit hit{};
  float nearest = never;
  if (ray.direction.y < 0) {
    nearest = -ray.start.y / ray.direction.y;
    hit = {true, ray.start + ray.direction * nearest, {0, 1, 0}, floor_colour};
  }
  for (const Ball& ball : balls) {
    const float distance = distance_to(ball, ray);
    if (distance >= nearest) continue;
    nearest = distance;
    const Vector point = ray.start + ray.direction * distance;
    hit = {true, point, unit(point - ball.centre), ball.colour};
  }
  return hit;
}

// All light comes from the sky, which is brightest up and to the left.
__host__ __device__ inline Colour sky_light(Vector direction) {
  const float glow = fmaxf(dot(direction, {-0.6F, 0.7F, -0.39F}), 0);
  return Colour{0.5F, 0.64F, 0.85F} + Colour{0.9F, 0.75F, 0.45F} * glow;
}

// The ray through a point of the image, measured from its middle in units of its width.
__host__ __device__ inline Ray camera_ray(float right, float up) {
  return {{0, 1.9F, -6.5F}, unit({right, up - 0.17F, 1.08F})};
}

}  // namespace curand_device
