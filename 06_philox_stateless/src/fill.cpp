// The bulk calls. Each checks everything that can be checked, and only then goes to a back end.
#include "gpurand/fill.hpp"

#include "checks.hpp"
#include "gpurand/detail/float_mode.hpp"
#include "gpurand/dropout.hpp"
#include "job.hpp"

namespace gpurand {
namespace detail {
namespace {

template <class Map>
void run(job<Map> work, target on) {
  require_valid(work.map);
  require_known(on);
  if (work.n == 0) return;
  require_output(work.at, work.out, work.n, on);
  require_inputs(work);

  if (on.where == target::kind::cpu) {
    run_on_cpu(work, widest_vector_unit());
  } else {
    run_on_gpu(work, on);
  }
}

template <class T>
void run_dropout(position at, float p, const T* in, T* out, std::size_t n, target on) {
  in_usual_float_mode([&] { run<dropout_map<T>>({at, dropout_map<T>(p), in, out, n}, on); });
}

}  // namespace

template <class Distribution>
void compiled_fill(position at, const Distribution& distribution,
                   typename Distribution::value_type* out, std::size_t n, target on) {
  in_usual_float_mode([&] {
    job<Distribution> work{at, distribution, nullptr, out, n};
    work.map.remake();
    run(work, on);
  });
}

template <class Distribution>
void compiled_fill(position at, const per_element<Distribution>& distributions,
                   typename Distribution::value_type* out, std::size_t n, target on) {
  if constexpr (is_ever_run<per_element<Distribution>>) {
    in_usual_float_mode([&] {
      if (distributions.has_array()) {
        run<per_element<Distribution>>({at, distributions, nullptr, out, n}, on);
      } else {
        run<Distribution>({at, distributions[0], nullptr, out, n}, on);
      }
    });
  }
}

#define INSTANTIATE(D, ...) \
  template void compiled_fill(position, const D&, D::value_type*, std::size_t, target);
GPURAND_FOR_EACH_FILL(INSTANTIATE)
#define INSTANTIATE_PER_ELEMENT(D, ...)                                                        \
  template void compiled_fill<D>(position, const per_element<D>&, D::value_type*, std::size_t, \
                                 target);
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE_PER_ELEMENT)

}  // namespace detail

void dropout(position at, float p, const float* in, float* out, std::size_t n, target on) {
  detail::run_dropout(at, p, in, out, n, on);
}

void dropout(position at, float p, const float16* in, float16* out, std::size_t n, target on) {
  detail::run_dropout(at, p, in, out, n, on);
}

void dropout(position at, float p, const bfloat16* in, bfloat16* out, std::size_t n, target on) {
  detail::run_dropout(at, p, in, out, n, on);
}

void advance(generator* advanced, uint64_t streams, target on) {
  detail::require_known(on);
  detail::require_aligned(advanced);
  if (streams == 0 || streams >= generator::streams_per_owner) throw error(errc::out_of_streams);
  if (on.where == target::kind::cpu) {
    advanced->next(streams);
  } else {
    detail::advance_on_gpu(advanced, streams, on);
  }
}

}  // namespace gpurand
