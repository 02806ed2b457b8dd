// A Sobol generator's call on the host. From one point to the next, a word changes by one XOR.
#include "curand/sobol_job.hpp"
#include "gpurand/detail/float_mode.hpp"
#include "gpurand/vectorised.hpp"

namespace gpurand::detail::stand_in {
namespace {

template <class Map>
void fill_columns(const sobol_job<Map>& work) {
  auto* out = work.out;
  for (unsigned dimension = 0; dimension < work.dimensions; ++dimension) {
    uint32_t point = work.first, word = work.word_at(dimension, point);
    for (std::size_t i = 0; i < work.points; ++i) {
      *out++ = work.map(word);
      word ^= work.direction(dimension, __builtin_ctz(++point | last_bit));
    }
  }
}

}  // namespace

template <class Map>
void run_on_cpu(const sobol_job<Map>& work) {
  // The loop has no use for vectors, but a normal is slow without the fma that comes with them.
  in_usual_float_mode(
      [&] { run_with<vector_unit::avx2>(widest_vector_unit(), [&] { fill_columns(work); }); });
}

#define INSTANTIATE(Map) template void run_on_cpu(const sobol_job<Map>&);
GPURAND_FOR_EACH_SOBOL_MAP(INSTANTIATE)

}  // namespace gpurand::detail::stand_in
