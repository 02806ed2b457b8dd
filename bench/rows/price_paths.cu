// The rows of price_paths.cuh's workload that use the library's engines.
#include "gpurand/engine.hpp"
#include "gpurand/generator.hpp"
#include "gpurand/quick_engine.hpp"
#include "price_paths.cuh"

namespace bench::price_paths {
namespace {

template <class Normal>
__global__ void with_quick_engine(gpurand::position at, float* prices) {
  gpurand::quick_engine random(at.seed, at.stream, path_number());
  follow_path<1>(prices, [&](auto step) { step(random.draw(Normal())); });
}

__global__ void with_engine(gpurand::position at, float* prices) {
  gpurand::engine random(at.seed, at.stream, path_number());
  follow_path<4>(prices, [&](auto step) {
    const auto z = random.draw_block(gpurand::normal<float>());
    step(z[0], z[1], z[2], z[3]);
  });
}

template <void (*Kernel)(gpurand::position, float*)>
Trial stateless_trial(std::size_t) {
  return checked({}, [generator = gpurand::generator{seed}](float* prices) mutable {
    Kernel<<<blocks, block_size>>>(generator.next(), prices);
  });
}

void add_rows() {
  add("quick_engine", stateless_trial<with_quick_engine<gpurand::normal<float>>>);
  add("quick_engine_fast", stateless_trial<with_quick_engine<gpurand::fast_normal>>);
  add("philox", stateless_trial<with_engine>);
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench::price_paths
