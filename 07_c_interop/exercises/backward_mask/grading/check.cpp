#include <gpurand/generator.hpp>

#include "checker.hpp"

std::function<void(float*)> run_forward(gpurand::generator& generator, float p, float* values,
                                        std::size_t n);

namespace course {
namespace {

// On an input of ones, the output is also the exact gradient for incoming gradients of one.
class Pass {
 public:
  explicit Pass(gpurand::generator& generator, float p = 0.5f, std::size_t n = 2003)
      : values_(Memory::cpu, std::vector<float>(n, 1)),
        backward_(run_forward(generator, p, values_.data(), n)),
        mask_(values_.values()) {}

  const std::vector<float>& mask() const { return mask_; }

  Verdict backward_matches() const {
    const GuardedBuffer<float> gradients(Memory::cpu, std::vector<float>(mask_.size(), 1));
    backward_(gradients.data());
    return close_values(gradients.values(), mask_, 1e-6);
  }

 private:
  GuardedBuffer<float> values_;
  std::function<void(float*)> backward_;
  std::vector<float> mask_;
};

std::vector<float> first_mask(Seed seed, float p = 0.5f) {
  gpurand::generator generator{seed};
  return Pass(generator, p).mask();
}

Verdict fresh_masks(Seed seed) {
  gpurand::generator generator{seed};
  const Pass a(generator, 0.25f), b(generator, 0.25f);
  return all_of({is_mask(a.mask(), 0.25, 1 / 0.75f), independent(a.mask(), b.mask()),
                 with("pass 2 of one seed and pass 1 of the next",
                      independent(b.mask(), first_mask(seed + 1, 0.25f))),
                 follows_whole_seed(seed, [](Seed s) { return first_mask(s); })},
                "fresh masks");
}

Verdict one_layer(Seed seed) {
  gpurand::generator generator{seed};
  return for_each("n", {2003, 1, 55},
                  [&](std::size_t n) { return Pass(generator, 0.5f, n).backward_matches(); });
}

Verdict many_layers(Seed seed) {
  gpurand::generator generator{seed, Seed{3} << 44};
  const Pass a(generator, 0.5f), b(generator, 0.25f), c(generator, 0.1f);
  return all_of({with("forward A, B, C, and backward C", c.backward_matches()),
                 with("forward A, B, C, and backward C, A", a.backward_matches()),
                 with("forward A, B, C, and backward C, A, B", b.backward_matches())},
                "equal");
}

// Ones would hide a pass that writes the mask instead of applying it, or that reads the mask off
// the forward output. A later layer may have written over that output.
Verdict any_values(Seed seed) {
  std::vector<float> inputs(2003), expected = first_mask(seed);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    inputs[i] = static_cast<float>(i % 7) - 2.5f;
    expected[i] *= inputs[i];
  }
  gpurand::generator generator{seed};
  const GuardedBuffer<float> values(Memory::cpu, inputs), gradients(Memory::cpu, inputs);
  const auto backward = run_forward(generator, 0.5f, values.data(), inputs.size());
  const Verdict forward = with("the forward pass", close_values(values.values(), expected, 1e-6));
  values.poison();
  backward(gradients.data());
  return all_of(
      {forward, with("the backward pass", close_values(gradients.values(), expected, 1e-6))},
      "equal");
}

Verdict generator_left_alone(Seed seed) {
  gpurand::generator training{seed}, forward_only{seed};
  const Pass trained(training), untrained(forward_only);
  return all_of(
      {trained.backward_matches(), equal_values(Pass(training).mask(), Pass(forward_only).mask())},
      "equal");
}

}  // namespace

std::vector<Check> checks() {
  return {{"each forward pass draws a fresh mask, which follows the seed", 3, fresh_masks},
          {"the backward pass uses the mask of its forward pass", 1, one_layer},
          {"it does so when other passes run in between", 2, many_layers},
          {"a backward pass does not change the next mask", 3, generator_left_alone},
          {"both passes multiply any values by the mask", 3, any_values}};
}

}  // namespace course
