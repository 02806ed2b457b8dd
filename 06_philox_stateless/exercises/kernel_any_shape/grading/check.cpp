#include <gpurand/engine.hpp>

#include "../../grading/launches.hpp"

void launch_shine(std::uint64_t seed, std::uint64_t stream, float* brightness, unsigned n,
                  unsigned blocks, unsigned threads);

namespace course {
namespace {

Map sky(Seed seed, Launch launch) {
  Map map("brightness");
  const std::uint64_t stream = other_seed(seed);
  for (unsigned star = 0; star < launch.n; ++star) {
    gpurand::engine random(seed, stream, star);
    map.expect(random.draw(gpurand::uniform<float>()), format("draw 0 of item %u", star),
               star % (launch.blocks * launch.threads));
    for (int draw = 1; draw < 4; ++draw) {
      map.name(random.draw(gpurand::uniform<float>()), format("draw %d of item %u", draw, star));
    }
  }
  return map.record_output<float>([&](float* out) {
    launch_shine(seed, stream, out, launch.n, launch.blocks, launch.threads);
  });
}

Verdict all_right(Seed seed, const std::vector<Launch>& launches) {
  return for_each_launch(launches, [&](Launch launch) { return sky(seed, launch).right_values(); });
}

Verdict a_thread_each(Seed seed) { return all_right(seed, {{12, 3, 4}}); }

Verdict few_threads(Seed seed) {
  return for_each_launch({{12, 2, 2}}, [&](Launch launch) {
    const Map map = sky(seed, launch);
    return all_of({map.all_written(), map.one_thread_each()}, "");
  });
}

Verdict any_shape(Seed seed) {
  return all_right(seed, {{12, 2, 2}, {1000, 1, 1}, {1000, 7, 33}, {1000, 20, 256}});
}

Verdict coalesces(Seed seed) {
  return stores_coalesce(sky(seed, {2048, 2, 64}).counts().stores_to_array);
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
