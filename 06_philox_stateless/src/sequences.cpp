// The bulk calls for permutations and Sobol points. Each checks all that it can before it writes.
#include "sequences.hpp"

#include "checks.hpp"
#include "gpurand/detail/float_mode.hpp"

namespace gpurand {
namespace detail {
namespace {

bool lies_within(position at, std::size_t n, uint64_t size) {
  return at.index <= size && n <= size - at.index;
}

template <class Job>
void run_on(target on, const Job& work) {
  if (on.where == target::kind::cpu) {
    in_usual_float_mode([&] { run_on_cpu(work, widest_vector_unit()); });
  } else {
    run_on_gpu(work, on);
  }
}

template <class T>
void run_permutation(const permutation_job<T>& work, target on) {
  constexpr uint64_t max_size = sizeof(T) == 4 ? uint64_t{1} << 32 : permutation::max_size;
  if (work.size > max_size || !lies_within(work.at, work.n, work.size)) {
    throw error(errc::bad_permutation);
  }
  require_known(on);
  if (work.n == 0) return;
  require_output(work.at, work.out, work.n, on);
  run_on(on, work);
}

template <class T>
void run_sobol(const sobol_job<T>& work, target on) {
  constexpr unsigned all_options = sobol_scrambled | sobol_normal | sobol_by_dimension;
  if (work.dimensions == 0 || work.dimensions > sobol_max_dimensions ||
      work.options > all_options || !lies_within(work.at, work.n, uint64_t{1} << 32)) {
    throw error(errc::bad_sobol);
  }
  require_known(on);
  if (work.n == 0) return;
  const std::size_t values = work.n * work.dimensions;
  require_output(work.at, work.out, values, on);
  require_apart(work.table, sobol_words_per_dimension * work.dimensions, work.out, values);
  run_on(on, work);
}

}  // namespace
}  // namespace detail

void fill_permutation(position at, uint64_t size, uint32_t* out, std::size_t n, target on) {
  detail::run_permutation<uint32_t>({at, size, out, n}, on);
}

void fill_permutation(position at, uint64_t size, int64_t* out, std::size_t n, target on) {
  detail::run_permutation<int64_t>({at, size, out, n}, on);
}

void fill_sobol(position at, const uint32_t* table, unsigned dimensions, unsigned options,
                float* out, std::size_t n, target on) {
  detail::run_sobol<float>({at, table, dimensions, options, out, n}, on);
}

void fill_sobol(position at, const uint32_t* table, unsigned dimensions, unsigned options,
                double* out, std::size_t n, target on) {
  detail::run_sobol<double>({at, table, dimensions, options, out, n}, on);
}

}  // namespace gpurand
