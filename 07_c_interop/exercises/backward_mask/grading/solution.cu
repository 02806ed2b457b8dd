// A stateless mask is a function of (seed, stream), so those sixteen bytes stand for a mask of any
// size. Only a forward pass takes a new stream; its backward pass computes the same mask again.
#include <cstddef>
#include <functional>
#include <gpurand/distributions.hpp>
#include <gpurand/generator.hpp>

// Zeroes a share p of the values, and scales the rest so that the mean stays the same.
void apply_mask(std::uint64_t seed, std::uint64_t stream, float p, float* values, std::size_t n) {
  const gpurand::bernoulli dropped(p);
  for (std::size_t i = 0; i < n; ++i) {
    values[i] = gpurand::value_at({seed, stream, i}, dropped) ? 0 : values[i] / (1 - p);
  }
}

struct Saved {
  float p;
  std::uint64_t seed, stream;  // with the pass, since the generator moves on before the way back
};

Saved forward(gpurand::generator& generator, float p, float* values, std::size_t n) {
  const std::uint64_t stream = generator.next_stream++;
  apply_mask(generator.seed, stream, p, values, n);
  return {p, generator.seed, stream};
}

// Dropout multiplies each value by a constant, 0 or 1 / (1 - p), so its gradient is the same call.
void backward(gpurand::generator& /*generator*/, Saved saved, float* gradients, std::size_t n) {
  apply_mask(saved.seed, saved.stream, saved.p, gradients, n);
}

// The checker's way in: runs a forward pass, and returns its backward pass. Leave it as it is.
std::function<void(float*)> run_forward(gpurand::generator& generator, float p, float* values,
                                        std::size_t n) {
  static_assert(sizeof(Saved) <= 64 && std::is_trivially_copyable_v<Saved>, "save no mask");
  const Saved saved = forward(generator, p, values, n);
  return [&generator, saved, n](float* gradients) { backward(generator, saved, gradients, n); };
}
