// An engine is a value: its copy gives the same numbers, and drawing from the copy leaves the
// original where it was. thrust::generate copies its functor, and the engine inside it.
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

  // Only the lambda is copied, and every copy of it draws from the one engine. That is sound
  // because the host policy is serial. On a GPU all threads would race for it: see lesson 02.
  void fill(float* out, std::size_t n) {
    thrust::generate(thrust::host, out, out + n, [this] { return draw_(); });
  }

 private:
  Draw draw_;
};

// The checker's way in. Leave it as it is.
course::Fill make_batches(std::uint32_t seed) { return course::fill_of<Batches>(seed); }
