// Sequences of draws that the tests hold equal between compilers, and between CPU and GPU.
#pragma once

#include "gpurand/curand_port.hpp"

// Depends on every bit of every value, and on their order.
struct Digest {
  std::uint64_t hash = 0;

  template <class... T>
  GPURAND_INLINE void add(T... values) {
    ((hash = (hash ^ hash >> 29 ^ gpurand::detail::bits_of(values)) * 0x9e3779b97f4a7c15), ...);
  }
};

// The engine's own words choose each kind of draw, so the threads of a warp disagree on the kind,
// and on whether a spare normal is waiting.
GPURAND_INLINE std::uint64_t mixed_quick_draws(std::uint64_t item) {
  using namespace gpurand;
  quick_engine random(1, 2, item);
  Digest digest;
  for (int i = 0; i < 100; ++i) {
    const std::uint32_t kind = random() % 9;
    if (kind == 0) digest.add(random.draw(uniform<float>()));
    if (kind == 1) digest.add(random.draw(uniform<float>(-1e-42f, 3e-42f)));
    if (kind == 2) digest.add(random.draw(uniform<double>()));
    if (kind == 3) digest.add(random.draw(normal<float>(0.1f, 1.3f)));
    if (kind == 4) digest.add(random.draw(normal<float>(0, 1e-41f)));
    if (kind == 5) digest.add(random.draw(normal<double>(0.1, 1.3)));
    if (kind == 6) digest.add(random.draw(below(1'000'003)));
    if (kind == 7) digest.add(random.draw_block(normal<float>())[3]);
    if (kind == 8) digest.add(random.draw(open_uniform<double>()));
  }
  return digest.hash;
}

// Each call of the port, once.
GPURAND_INLINE std::uint64_t ported_draws(std::uint64_t item) {
  gpurand::state state;
  curand_init(1, item, 2, &state);
  Digest digest;
  const auto add_two = [&](auto v) { digest.add(v.x, v.y); };
  const auto add_four = [&](auto v) { digest.add(v.x, v.y, v.z, v.w); };
  digest.add(curand(&state));
  digest.add(::curand_uniform(&state));
  digest.add(curand_uniform_double(&state));
  digest.add(curand_normal(&state));
  digest.add(curand_normal_double(&state));
  add_two(curand_uniform2_double(&state));
  add_two(curand_normal2(&state));
  add_two(curand_normal2_double(&state));
  add_four(curand4(&state));
  add_four(curand_uniform4(&state));
  add_four(curand_normal4(&state));
  add_four(curand_uniform4_double(&state));
  add_four(curand_normal4_double(&state));
  return digest.hash;
}
