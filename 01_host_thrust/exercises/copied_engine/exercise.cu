// Every batch is the same batch. README.md has the task.
#include <thrust/execution_policy.h>
#include <thrust/generate.h>
#include <thrust/random.h>

#include "way_in.hpp"

struct Draw {
  thrust::default_random_engine engine;

  float operator()() { return thrust::uniform_real_distribution<float>(0, 1)(engine); }
};

class Batches {
 public:
  explicit Batches(std::uint32_t seed) : draw_{thrust::default_random_engine(seed)} {}

  void fill(float* out, std::size_t n) { thrust::generate(thrust::host, out, out + n, draw_); }

 private:
  Draw draw_;
};

// The checker's way in. Leave it as it is.
course::Fill make_batches(std::uint32_t seed) { return course::fill_of<Batches>(seed); }
