// The fill of rows. It checks everything that can be checked, and only then goes to a back end.
#include "cpu/rows.hpp"

#include "checks.hpp"
#include "gpurand/detail/float_mode.hpp"

namespace gpurand::detail {
namespace {

template <class Map, class T>
void run(position at, const Map& map, T* out, row_list chosen, target on) {
  require_valid(map);
  require_known(on);
  if (chosen.count == 0 || chosen.length == 0) return;
  if (chosen.count > SIZE_MAX / chosen.length) throw error(errc::index_overflow);
  const rows_job<Map> work{{at, map, nullptr, out, chosen.count * chosen.length}, chosen};
  require_output(position{}, out, work.whole.n, on);  // any index will do, since it wraps round
  require_inputs(work.whole);
  const std::size_t starts = chosen.per_slab > 0 ? chosen.per_slab : chosen.count;
  if (chosen.has_starts) require_apart(chosen.starts, starts, out, work.whole.n);

  if (on.where == target::kind::cpu) {
    run_on_cpu(work, widest_vector_unit());
  } else {
    run_on_gpu(work, on);
  }
}

}  // namespace

template <class Map>
void compiled_fill_rows(position at, const Map& map, typename Map::value_type* out, row_list chosen,
                        target on) {
  if constexpr (is_ever_run<Map>) {
    in_usual_float_mode([&] {
      if constexpr (is_per_element<Map>) {
        if (!map.has_array()) return compiled_fill_rows(at, map[0], out, chosen, on);
      }
      Map remade = map;
      if constexpr (!is_per_element<Map>) remade.remake();
      run(at, remade, out, chosen, on);
    });
  }
}

#define INSTANTIATE(Map, ...) \
  template void compiled_fill_rows(position, const Map&, Map::value_type*, row_list, target);
GPURAND_FOR_EACH_FILL(INSTANTIATE)
#define INSTANTIATE_PER_ELEMENT(D, ...) INSTANTIATE(per_element<D>, )
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE_PER_ELEMENT)

}  // namespace gpurand::detail
