// A Sobol generator's call on the host. It steps through each dimension as a kernel's state does.
#include "curand/sobol_job.hpp"
#include "gpurand/detail/float_mode.hpp"
#include "gpurand/detail/sobol_words.hpp"
#include "gpurand/vectorised.hpp"

namespace gpurand::detail::stand_in {
namespace {

template <class Map, class Word>
void fill_columns(const sobol_job<Map, Word>& work) {
  auto* out = work.out;
  for (unsigned dimension = 0; dimension < work.dimensions; ++dimension) {
    const Word* column = work.columns + words_per_column<Word> * dimension;
    sobol_words<Word> words;
    words.start(column, column[digits_in<Word>], work.first);
    for (std::size_t i = 0; i < work.points; ++i) *out++ = work.map(words());
  }
}

}  // namespace

template <class Map, class Word>
void run_on_cpu(const sobol_job<Map, Word>& work) {
  // The loop has no use for vectors, but a normal is slow without the fma that comes with them.
  in_usual_float_mode(
      [&] { run_with<vector_unit::avx2>(widest_vector_unit(), [&] { fill_columns(work); }); });
}

#define INSTANTIATE(Map, Word) template void run_on_cpu(const sobol_job<Map, Word>&);
GPURAND_FOR_EACH_SOBOL_JOB(INSTANTIATE)

}  // namespace gpurand::detail::stand_in
