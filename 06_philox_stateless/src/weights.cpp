// The bulk calls for choices by weight. Each checks all that the host can see before it writes.
#include "checks.hpp"
#include "gpurand/detail/float_mode.hpp"
#include "weights_job.hpp"

namespace gpurand {
namespace detail {
namespace {

// Whether there is anything to do. Each row has `length` elements in `in` and in `out`.
template <class W>
bool check_call(const W* weights, std::size_t rows, std::size_t items, const double* in,
                const int64_t* out, std::size_t length, target on) {
  if (items > max_items) throw error(errc::bad_weights);
  require_known(on);
  if (rows == 0 || length == 0) return false;
  if (items == 0) throw error(errc::bad_weights);
  if (rows > PTRDIFF_MAX / sizeof(W) / items || rows > SIZE_MAX / length) {
    throw error(errc::index_overflow);
  }
  require_output({}, out, rows * length, on);
  require_same_or_apart(in, out, rows * length);
  require_apart(weights, rows * items, out, rows * length);
  return true;
}

template <class Job>
void run_on(target on, const Job& work) {
  if (on.where == target::kind::cpu) {
    in_usual_float_mode([&] { run_on_cpu(work); });
  } else {
    run_on_gpu(work, on);
  }
}

template <class W>
void pick(const W* weights, std::size_t rows, std::size_t items, const double* uniforms,
          int64_t* out, std::size_t draws, target on) {
  if (!check_call(weights, rows, items, uniforms, out, draws, on)) return;
  run_on(on, pick_job<W>{weights, rows, low(items), bits_to_number(items), uniforms, out, draws});
}

template <class W>
void race(const W* weights, const double* exponentials, int64_t* keys, std::size_t n, target on) {
  if (!check_call(weights, n, 1, exponentials, keys, 1, on)) return;
  run_on(on, race_job<W>{weights, exponentials, keys, n});
}

}  // namespace
}  // namespace detail

void pick_by_weight(const float* weights, std::size_t rows, std::size_t items,
                    const double* uniforms, int64_t* out, std::size_t draws, target on) {
  detail::pick(weights, rows, items, uniforms, out, draws, on);
}

void pick_by_weight(const double* weights, std::size_t rows, std::size_t items,
                    const double* uniforms, int64_t* out, std::size_t draws, target on) {
  detail::pick(weights, rows, items, uniforms, out, draws, on);
}

void race_by_weight(const float* weights, const double* exponentials, int64_t* keys, std::size_t n,
                    target on) {
  detail::race(weights, exponentials, keys, n, on);
}

void race_by_weight(const double* weights, const double* exponentials, int64_t* keys, std::size_t n,
                    target on) {
  detail::race(weights, exponentials, keys, n, on);
}

}  // namespace gpurand
