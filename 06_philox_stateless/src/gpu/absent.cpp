// Stands in for the rest of this folder in a build without CUDA.
#include "job.hpp"
#include "rows_job.hpp"
#include "sequences.hpp"
#include "weights_job.hpp"

namespace gpurand::detail {
namespace {

[[noreturn]] void refuse() { throw error(errc::no_gpu, "gpurand was built without CUDA"); }

}  // namespace

template <class Map>
void run_on_gpu(const job<Map>& /*work*/, target /*on*/) {
  refuse();
}

void advance_on_gpu(generator* /*advanced*/, uint64_t /*streams*/, target /*on*/) { refuse(); }

#define INSTANTIATE(Map, ...) template void run_on_gpu(const job<Map>&, target);
GPURAND_FOR_EACH_MAP(INSTANTIATE)
#define INSTANTIATE_PER_ELEMENT(D, ...) INSTANTIATE(per_element<D>, )
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE_PER_ELEMENT)

template <class Map>
void run_on_gpu(const rows_job<Map>& /*work*/, target /*on*/) {
  refuse();
}
#define INSTANTIATE_ROWS(Map, ...) template void run_on_gpu(const rows_job<Map>&, target);
GPURAND_FOR_EACH_FILL(INSTANTIATE_ROWS)
#define INSTANTIATE_ROWS_PER_ELEMENT(D, ...) INSTANTIATE_ROWS(per_element<D>, )
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE_ROWS_PER_ELEMENT)

template <class T>
void run_on_gpu(const permutation_job<T>& /*work*/, target /*on*/) {
  refuse();
}
template void run_on_gpu(const permutation_job<uint32_t>&, target);
template void run_on_gpu(const permutation_job<int64_t>&, target);

template <class T>
void run_on_gpu(const sobol_job<T>& /*work*/, target /*on*/) {
  refuse();
}
template void run_on_gpu(const sobol_job<float>&, target);
template void run_on_gpu(const sobol_job<double>&, target);

template <class W>
void run_on_gpu(const pick_job<W>& /*work*/, target /*on*/) {
  refuse();
}
template void run_on_gpu(const pick_job<float>&, target);
template void run_on_gpu(const pick_job<double>&, target);

template <class W>
void run_on_gpu(const race_job<W>& /*work*/, target /*on*/) {
  refuse();
}
template void run_on_gpu(const race_job<float>&, target);
template void run_on_gpu(const race_job<double>&, target);

}  // namespace gpurand::detail
