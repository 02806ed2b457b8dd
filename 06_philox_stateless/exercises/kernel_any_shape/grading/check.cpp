#include <gpurand/engine.hpp>

#include "checker.hpp"

void launch_shine(std::uint64_t seed, std::uint64_t stream, float* brightness, unsigned n,
                  unsigned blocks, unsigned threads);

namespace course {
namespace {

struct Sky {
  Map map{"brightness"};
  practice::Counts counts;
  std::string launch;

  Sky(Seed seed, unsigned n, unsigned blocks, unsigned threads)
      : launch(format("n = %u and <<<%u, %u>>>", n, blocks, threads)) {
    const std::uint64_t stream = other_seed(seed);
    for (unsigned star = 0; star < n; ++star) {
      gpurand::engine random(seed, stream, star);
      map.expect(random.draw(gpurand::uniform<float>()), format("draw 0 of item %u", star),
                 star % (blocks * threads));
      for (int draw = 1; draw < 4; ++draw) {
        map.name(random.draw(gpurand::uniform<float>()), format("draw %d of item %u", draw, star));
      }
    }
    map.record_output<float>([&](float* out) {
      counts = practice::count([&] { launch_shine(seed, stream, out, n, blocks, threads); }, out);
    });
  }

  Verdict is_right() const { return with(launch, map.right_values()); }
};

Verdict a_thread_each(Seed seed) { return Sky(seed, 12, 3, 4).is_right(); }

Verdict few_threads(Seed seed) {
  const Sky sky(seed, 12, 2, 2);
  return with(sky.launch, all_of({sky.map.all_written(), sky.map.one_thread_each()}, ""));
}

Verdict any_shape(Seed seed) {
  const unsigned shapes[][3] = {{12, 2, 2}, {1000, 1, 1}, {1000, 7, 33}, {1000, 20, 256}};
  for (const auto& [n, blocks, threads] : shapes) {
    if (Verdict sky = Sky(seed, n, blocks, threads).is_right(); !sky.passed()) return sky;
  }
  return verdict(true, "", "");
}

Verdict coalesces(Seed seed) {
  return stores_coalesce(Sky(seed, 2048, 2, 64).counts.stores_to_array);
}

}  // namespace

std::vector<Check> checks() {
  return {
      {"with a thread for each star, every star gets its number", 1, values_only(a_thread_each)},
      {"with fewer threads, every star is written once", 2,
       on_practice_gpu(values_only(few_threads))},
      {"every launch shape gives the same stars", 3, any_shape},
      {"a warp's store touches only 4 sectors", 2, on_practice_gpu(coalesces)}};
}

}  // namespace course
