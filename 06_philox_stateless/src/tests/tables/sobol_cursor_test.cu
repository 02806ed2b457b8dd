// A cursor gives what its axis gives, point by point.
#include <cmath>
#include <numeric>

#include "shared.hpp"

using namespace course;

namespace {

// [example]
constexpr unsigned points_per_thread = 1024;

__global__ void count_in_circle(const uint32_t* table, unsigned* counts) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  gpurand::sobol_cursor xs(gpurand::sobol_axis(table, 0), thread * points_per_thread);
  gpurand::sobol_cursor ys(gpurand::sobol_axis(table, 1), thread * points_per_thread);
  unsigned count = 0;
#pragma unroll 16
  for (unsigned i = 0; i < points_per_thread; ++i) {
    const float x = xs.next_uniform(), y = ys.next_uniform();
    count += x * x + y * y < 1;
  }
  counts[thread] = count;
}
// [/example]

struct Route {
  uint32_t first, stride;
  bool is_scrambled;
};

constexpr unsigned steps = 600, dimension = 7;

__host__ __device__ gpurand::sobol_axis axis_for(const uint32_t* table, Route route) {
  return route.is_scrambled ? gpurand::sobol_axis(table, dimension, 1, 2)
                            : gpurand::sobol_axis(table, dimension);
}

// The four kinds of value take turns.
__host__ __device__ void follow(const uint32_t* table, Route route, double* out) {
  gpurand::sobol_cursor cursor(axis_for(table, route), route.first, route.stride);
  for (unsigned i = 0; i < steps; i += 4) {
    out[i] = cursor.next_uniform();
    out[i + 1] = cursor.next_uniform<double>();
    out[i + 2] = cursor.next_normal();
    out[i + 3] = cursor.next_normal<double>();
  }
  out[steps] = cursor.point();
}

__global__ void follow_on_gpu(const uint32_t* table, Route route, double* out) {
  follow(table, route, out);
}

std::vector<double> point_by_point(const uint32_t* table, Route route) {
  const gpurand::sobol_axis axis = axis_for(table, route);
  const auto point = [&](unsigned i) { return route.first + i * route.stride; };
  std::vector<double> values;
  for (unsigned i = 0; i < steps; i += 4) {
    values.insert(values.end(), {axis.uniform(point(i)), axis.uniform<double>(point(i + 1)),
                                 axis.normal(point(i + 2)), axis.normal<double>(point(i + 3))});
  }
  values.push_back(point(steps));
  return values;
}

void check_routes(Memory memory) {
  const std::vector<uint32_t> table = gpurand::sobol_table(dimension + 1);
  const GuardedBuffer<uint32_t> copy(memory, table);
  std::vector<uint32_t> strides{0, 3, 132 * 256, UINT32_MAX};
  for (unsigned bit = 0; bit < 32; ++bit) strides.push_back(1u << bit);
  for (const uint32_t stride : strides) {
    for (const uint32_t first : {0u, 0x7fffff55u, UINT32_MAX - 100}) {
      for (const Route route : {Route{first, stride, false}, Route{first, stride, true}}) {
        INFO("from ", first, " by ", stride, route.is_scrambled ? ", scrambled" : "");
        const auto run = [&](double* out, std::size_t) {
          if (memory == Memory::cpu) return follow(copy.data(), route, out);
          follow_on_gpu<<<1, 1>>>(copy.data(), route, out);
        };
        CHECK_PASSES(equal_values(output<double>(memory, steps + 1, run),
                                  point_by_point(table.data(), route)));
      }
    }
  }
}

}  // namespace

TEST_CASE("a cursor follows its axis by any stride, and wraps round") { check_routes(Memory::cpu); }
TEST_CASE("GPU: a cursor follows its axis by any stride, and wraps round") {
  check_routes(Memory::gpu);
}

TEST_CASE("GPU: the cursors of the documentation's example find pi") {
  constexpr unsigned threads = 1024;
  constexpr double points = threads * points_per_thread;
  const GuardedBuffer<uint32_t> table(Memory::gpu, gpurand::sobol_table(2));
  const auto counts = gpu_output<unsigned>(threads, [&](unsigned* out, std::size_t) {
    count_in_circle<<<threads / 128, 128>>>(table.data(), out);
  });
  // Random points would typically miss by 0.0016.
  CHECK(std::abs(4 * std::accumulate(counts.begin(), counts.end(), 0.0) / points - M_PI) < 0.0002);
}
