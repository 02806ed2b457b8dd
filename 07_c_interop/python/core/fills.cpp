// The table of fills, by law and element type.
#include <nanobind/nanobind.h>

#include <string>
#include <type_traits>

#include "call.hpp"
#include "gpurand/detail/float16.hpp"
#include "gpurand/detail/float_mode.hpp"
#include "gpurand/fill.hpp"

namespace gpurand::python {
namespace {

template <class T>
nb::str type_name() {
  if (std::is_same_v<T, bool>) return nb::str("bool");
  const char* family = std::is_floating_point_v<T> ? "float" : std::is_signed_v<T> ? "int" : "uint";
  return nb::str((family + std::to_string(8 * sizeof(T))).c_str());
}

// A number, or a tuple that holds the address of an array.
template <class T>
using given = nb::handle;

template <class T>
parameter<T> parameter_from(nb::handle value) {
  if (nb::isinstance<nb::tuple>(value)) return pointer<const T>(nb::cast<address>(value[0]));
  return nb::cast<T>(value);
}

// An array with no address is one on a GPU.
template <class T>
bool is_readable(parameter<T> values) {
  return !values.is_array || values.array != nullptr;
}

// The library can't read arrays that may lie on a GPU, so a bad element would only give NaN.
template <class D, class... T>
void check_elements(std::size_t n, parameter<T>... values) {
  const nb::gil_scoped_release released;
  for (std::size_t i = 0; i < n; ++i) {
    errc problem = errc::ok;
    if ((is_readable(values) && ...)) {
      const D law(values[i]...);
      if (!detail::has_values(law)) problem = law.check();
    } else {
      problem = per_element<D>((is_readable(values) ? parameter<T>(values[i]) : values)...).check();
    }
    if (problem != errc::ok) throw error(problem, "see element " + std::to_string(i));
  }
}

template <class T>
auto as_number(T value) {
  if constexpr (detail::is_16_bit_float<T>) {
    return detail::widen(value);
  } else {
    return value;
  }
}

template <class D, class T>
void fill_law(position at, const per_element<D>& law, T* out, std::size_t n, target on) {
  fill(at, law, out, n, on);
}

// NumPy takes equal bounds, which the library refuses as numbers. A normal of deviation 0 is that.
template <class T>
void fill_law(position at, const per_element<uniform<T>>& law, T* out, std::size_t n, target on) {
  if (law.has_array() || !law[0].is_point()) return fill(at, law, out, n, on);
  fill(at, normal<T>(as_number(law[0](block{}, 0)), 0), out, n, on);
}

template <class D, class... T>
nb::tuple entry_with(detail::types<T...> /*parameters*/) {
  using value_type = typename D::value_type;
  const auto run = [](source& from, const memory& to, given<T>... values) {
    detail::in_usual_float_mode([&] {  // which rounds a number to a float too
      const per_element<D> law(parameter_from<T>(values)...);
      call<value_type>(from, to, [&](position at, value_type* out, std::size_t n, target on) {
        fill_law(at, law, out, n, on);
      });
    });
  };
  const auto check = [](std::size_t n, given<T>... values) {
    detail::in_usual_float_mode([&] { check_elements<D, T...>(n, parameter_from<T>(values)...); });
  };
  return nb::make_tuple(nb::cpp_function(run), nb::cpp_function(check),
                        nb::make_tuple(type_name<T>()...));
}

template <class D>
nb::tuple entry() {
  return entry_with<D>(typename D::parameters{});
}

template <template <class> class Law>
nb::dict reals() {
  nb::dict types;
  types["float64"] = entry<Law<double>>();
  types["float32"] = entry<Law<float>>();
  return types;
}

template <template <class> class Law>
nb::dict reals_of_any_width() {
  const nb::dict types = reals<Law>();
  types["float16"] = entry<Law<float16>>();
  types["bfloat16"] = entry<Law<bfloat16>>();
  return types;
}

// A count has the same bits with a sign and without.
template <template <class> class Law>
nb::dict counts() {
  nb::dict types;
  for (const char* name : {"int64", "uint64"}) types[name] = entry<Law<int64_t>>();
  for (const char* name : {"int32", "uint32"}) types[name] = entry<Law<uint32_t>>();
  return types;
}

nb::dict any_integers() {
  nb::dict types;
  types["int64"] = entry<integers<int64_t>>();
  types["uint64"] = entry<integers<uint64_t>>();
  types["int32"] = entry<integers<int32_t>>();
  types["uint32"] = entry<integers<uint32_t>>();
  return types;
}

nb::dict flags() {
  nb::dict types;
  for (const char* name : {"bool", "uint8", "int8"}) types[name] = entry<bernoulli>();
  return types;
}

}  // namespace

void add_fills(nb::module_& module) {
  const nb::dict laws;
  laws["uniform"] = reals_of_any_width<uniform>();
  laws["normal"] = reals_of_any_width<normal>();
  laws["truncated_normal"] = reals<truncated_normal>();
  laws["lognormal"] = reals<log_normal>();
  laws["exponential"] = reals<exponential>();
  laws["gamma"] = reals<gamma>();
  laws["beta"] = reals<beta>();
  laws["poisson"] = counts<poisson>();
  laws["binomial"] = counts<binomial>();
  laws["integers"] = any_integers();
  laws["bernoulli"] = flags();
  module.attr("fills") = laws;
}

}  // namespace gpurand::python
