// The C interface. Each function converts its arguments, and turns an exception into a status.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM  // this file defines the functions of both modes
#include "gpurand/gpurand.h"

#include <algorithm>
#include <new>
#include <tuple>

#include "gpurand/dropout.hpp"
#include "gpurand/fill.hpp"
#include "gpurand/tables.hpp"

namespace {

using namespace gpurand;

static_assert(sizeof(gpurand_generator) == sizeof(generator), "kernels read the one as the other");

// An exception that reached a C caller would end the program.
template <class Call>
gpurand_status status_of(Call call) noexcept {
  try {
    call();
    return GPURAND_OK;
  } catch (const error& failure) {
    return static_cast<gpurand_status>(failure.code());
  } catch (const std::bad_alloc&) {  // while making a table or an error's text
    return GPURAND_OUT_OF_MEMORY;
  }
}

position from_c(gpurand_position at) { return {at.seed, at.stream, at.index}; }

target from_c(gpurand_target on) {
  return {static_cast<target::kind>(on.kind), static_cast<CUstream_st*>(on.cuda_stream),
          reinterpret_cast<const generator*>(on.device_copy)};
}

// Any of the gpurand_param types, or an int that stands for a bool.
template <class Param>
auto parameter_from_c(Param given) {
  if constexpr (std::is_same_v<Param, int>) {
    return given != 0;
  } else {
    using either = parameter<decltype(given.value)>;
    return given.array != nullptr ? either(given.array) : either(given.value);
  }
}

// C holds a 16-bit float as its bits.
template <class T>
using in_c = std::conditional_t<detail::is_16_bit_float<T>, uint16_t, T>;

template <class Distribution, class... Given, class T = typename Distribution::value_type>
gpurand_status run_fill(gpurand_position at, in_c<T>* out, size_t n, gpurand_target on,
                        Given... given) {
  return status_of([&] {
    T* const values = reinterpret_cast<T*>(out);
    if constexpr ((std::is_class_v<Given> || ...)) {
      fill(from_c(at), per_element<Distribution>(parameter_from_c(given)...), values, n,
           from_c(on));
    } else {
      fill(from_c(at), Distribution(given...), values, n, from_c(on));
    }
  });
}

// Returns the type of a function's argument number I. Only decltype calls it.
template <size_t I, class... Arguments>
std::tuple_element_t<I, std::tuple<Arguments...>> argument(gpurand_status (*)(Arguments...));

template <class T>
gpurand_status run_dropout(gpurand_position at, float p, const void* in, void* out, size_t n,
                           gpurand_target on) {
  return status_of([&] {
    dropout(from_c(at), p, static_cast<const T*>(in), static_cast<T*>(out), n, from_c(on));
  });
}

template <class T, class Build>
gpurand_status copy_table(T* table, size_t table_size, Build build) {
  return status_of([&] {
    const std::vector<T> built = build();
    if (table == nullptr) throw error(errc::null_pointer);
    if (reinterpret_cast<uintptr_t>(table) % alignof(T) != 0) throw error(errc::misaligned_pointer);
    if (table_size != built.size()) throw error(errc::bad_table);
    std::copy(built.begin(), built.end(), table);
  });
}

void* or_per_thread(void* cuda_stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the value of CUDA's cudaStreamPerThread
  return cuda_stream != nullptr ? cuda_stream : reinterpret_cast<void*>(0x2);
}

}  // namespace

const char* gpurand_status_text(gpurand_status status) {
  return describe(static_cast<errc>(status));
}

gpurand_status gpurand_generator_for_owner(uint64_t seed, uint64_t owner,
                                           gpurand_generator* generator) {
  if (generator == nullptr) return GPURAND_NULL_POINTER;
  return status_of(
      [&] { *generator = {seed, gpurand::generator::for_owner(seed, owner).next_stream}; });
}

gpurand_status gpurand_next(gpurand_generator* generator, gpurand_position* at) {
  return gpurand_take(generator, 1, at);
}

gpurand_status gpurand_take(gpurand_generator* generator, uint64_t streams,
                            gpurand_position* first) {
  if (generator == nullptr || first == nullptr) return GPURAND_NULL_POINTER;
  return status_of([&] {
    gpurand::generator copy{generator->seed, generator->next_stream};
    const position at = copy.next(streams);
    *first = {at.seed, at.stream, at.index};
    generator->next_stream = copy.next_stream;
  });
}

gpurand_target gpurand_cpu(void) { return {static_cast<int>(target::kind::cpu), nullptr, nullptr}; }

gpurand_target gpurand_gpu(void* cuda_stream) {
  return {static_cast<int>(target::kind::gpu), cuda_stream, nullptr};
}

gpurand_target gpurand_gpu_replayable(void* cuda_stream, const gpurand_generator* device_copy) {
  return {static_cast<int>(target::kind::gpu_replayable), cuda_stream, device_copy};
}

gpurand_target gpurand_gpu_per_thread(void* cuda_stream) {
  return gpurand_gpu(or_per_thread(cuda_stream));
}

gpurand_target gpurand_gpu_replayable_per_thread(void* cuda_stream,
                                                 const gpurand_generator* device_copy) {
  return gpurand_gpu_replayable(or_per_thread(cuda_stream), device_copy);
}

gpurand_status gpurand_advance(gpurand_generator* generator, uint64_t streams, gpurand_target on) {
  return status_of(
      [&] { advance(reinterpret_cast<gpurand::generator*>(generator), streams, from_c(on)); });
}

// The fills. A C function can't be a template, so FILL_k defines the function f of a distribution D
// that has k parameters. The types come from f's prototype. So a line of the list that has no
// prototype in gpurand.h, or one that does not suit its distribution, stops the compiler here.
// clang-format off
#define TYPE(f, i) decltype(argument<i>(f))
#define FILL_0(D, f)                                                                 \
  gpurand_status f(gpurand_position at, TYPE(f, 1) out, size_t n, gpurand_target on) \
  { return run_fill<D>(at, out, n, on); }
#define FILL_1(D, f)                                            \
  gpurand_status f(gpurand_position at, TYPE(f, 1) a,           \
                   TYPE(f, 2) out, size_t n, gpurand_target on) \
  { return run_fill<D>(at, out, n, on, a); }
#define FILL_2(D, f)                                                \
  gpurand_status f(gpurand_position at, TYPE(f, 1) a, TYPE(f, 2) b, \
                   TYPE(f, 3) out, size_t n, gpurand_target on)     \
  { return run_fill<D>(at, out, n, on, a, b); }
#define FILL_3(D, f)                                                              \
  gpurand_status f(gpurand_position at, TYPE(f, 1) a, TYPE(f, 2) b, TYPE(f, 3) c, \
                   TYPE(f, 4) out, size_t n, gpurand_target on)                   \
  { return run_fill<D>(at, out, n, on, a, b, c); }
#define FILL_4(D, f)                                                                            \
  gpurand_status f(gpurand_position at, TYPE(f, 1) a, TYPE(f, 2) b, TYPE(f, 3) c, TYPE(f, 4) d, \
                   TYPE(f, 5) out, size_t n, gpurand_target on)                                 \
  { return run_fill<D>(at, out, n, on, a, b, c, d); }

// Counts a line's parameters: each one pushes another FILL_k into the sixth place. Only where there
// are none does NONE meet its parentheses, and its commas then push FILL_0 there.
#define SIXTH(a, b, c, d, e, sixth, ...) sixth
#define SIXTH_OF(...) SIXTH(__VA_ARGS__)
#define NONE() , , , ,
#define FILL_FOR(...) SIXTH_OF(NONE __VA_ARGS__ (), FILL_0, FILL_4, FILL_3, FILL_2, FILL_1, )
#define LISTED(D, name, parameters) FILL_FOR parameters (D, gpurand_##name)

extern "C" {
GPURAND_FOR_EACH_DISTRIBUTION(LISTED)

// The listed functions of these take plain numbers, so they have a second one that takes arrays.
FILL_2(uniform<float>, gpurand_uniform_each_f32)
FILL_2(uniform<double>, gpurand_uniform_each_f64)
FILL_2(normal<float>, gpurand_normal_each_f32)
FILL_2(normal<double>, gpurand_normal_each_f64)
FILL_1(bernoulli, gpurand_bernoulli_each_u8)
}
// clang-format on

size_t gpurand_alias_table_size(size_t count) { return alias_table_size(count); }

gpurand_status gpurand_alias_table_u32(const double* weights, size_t count, uint32_t* table,
                                       size_t table_size) {
  return copy_table(table, table_size, [&] { return alias_table<uint32_t>(weights, count); });
}

gpurand_status gpurand_alias_table_i64(const double* weights, size_t count, int64_t* table,
                                       size_t table_size) {
  return copy_table(table, table_size, [&] { return alias_table<int64_t>(weights, count); });
}

size_t gpurand_poisson_table_size(double mean) { return poisson_table_size(mean); }

gpurand_status gpurand_poisson_table_u32(double mean, uint32_t* table, size_t table_size) {
  return copy_table(table, table_size, [&] { return poisson_table<uint32_t>(mean); });
}

gpurand_status gpurand_poisson_table_i64(double mean, int64_t* table, size_t table_size) {
  return copy_table(table, table_size, [&] { return poisson_table<int64_t>(mean); });
}

gpurand_status gpurand_discrete_u32(gpurand_position at, const uint32_t* table, size_t table_size,
                                    uint32_t* out, size_t n, gpurand_target on) {
  return run_fill<discrete<uint32_t>>(at, out, n, on, table, table_size);
}

gpurand_status gpurand_discrete_i64(gpurand_position at, const int64_t* table, size_t table_size,
                                    int64_t* out, size_t n, gpurand_target on) {
  return run_fill<discrete<int64_t>>(at, out, n, on, table, table_size);
}

gpurand_status gpurand_permutation_u32(gpurand_position at, uint64_t size, uint32_t* out, size_t n,
                                       gpurand_target on) {
  return status_of([&] { fill_permutation(from_c(at), size, out, n, from_c(on)); });
}

gpurand_status gpurand_permutation_i64(gpurand_position at, uint64_t size, int64_t* out, size_t n,
                                       gpurand_target on) {
  return status_of([&] { fill_permutation(from_c(at), size, out, n, from_c(on)); });
}

gpurand_status gpurand_sobol_table(unsigned dimensions, uint32_t* table) {
  const size_t table_size = size_t{sobol_words_per_dimension} * dimensions;
  return copy_table(table, table_size, [&] { return sobol_table(dimensions); });
}

gpurand_status gpurand_sobol_f32(gpurand_position at, const uint32_t* table, unsigned dimensions,
                                 unsigned options, float* out, size_t n, gpurand_target on) {
  return status_of([&] { fill_sobol(from_c(at), table, dimensions, options, out, n, from_c(on)); });
}

gpurand_status gpurand_sobol_f64(gpurand_position at, const uint32_t* table, unsigned dimensions,
                                 unsigned options, double* out, size_t n, gpurand_target on) {
  return status_of([&] { fill_sobol(from_c(at), table, dimensions, options, out, n, from_c(on)); });
}

gpurand_status gpurand_dropout_f32(gpurand_position at, float p, const float* in, float* out,
                                   size_t n, gpurand_target on) {
  return run_dropout<float>(at, p, in, out, n, on);
}

gpurand_status gpurand_dropout_f16(gpurand_position at, float p, const uint16_t* in, uint16_t* out,
                                   size_t n, gpurand_target on) {
  return run_dropout<float16>(at, p, in, out, n, on);
}

gpurand_status gpurand_dropout_bf16(gpurand_position at, float p, const uint16_t* in, uint16_t* out,
                                    size_t n, gpurand_target on) {
  return run_dropout<bfloat16>(at, p, in, out, n, on);
}
