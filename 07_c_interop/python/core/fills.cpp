// The table of fills, by distribution and element type, from the library's list.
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
  if (std::is_same_v<T, float16>) return nb::str("float16");
  if (std::is_same_v<T, bfloat16>) return nb::str("bfloat16");
  const char* family = std::is_floating_point_v<T> ? "float" : std::is_signed_v<T> ? "int" : "uint";
  return nb::str((family + std::to_string(8 * sizeof(T))).c_str());
}

// A number, or the items of an ArrayParameter, which gpurand/_arrays.py describes.
template <class T>
using given = nb::handle;

template <class T>
parameter<T> parameter_from(nb::handle value) {
  if (T number{}; !nb::isinstance<nb::tuple>(value)) {
    if (!nb::try_cast(value, number))
      throw nb::value_error("a parameter is too large for its type");
    return number;
  }
  const auto first = nb::cast<address>(value[0]);
  parameter<T> array = pointer<const T>(first);
  if constexpr (std::is_same_v<T, double>) {
    if (nb::cast<bool>(value[3])) array = pointer<const float>(first);
  }
  return array.broadcast(nb::cast<std::size_t>(value[1]), nb::cast<std::size_t>(value[2]));
}

// An array with no address is one on a GPU.
template <class T>
bool is_readable(parameter<T> values) {
  return !values.is_array || values.array != nullptr || values.floats != nullptr;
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
    if (problem == errc::ok) continue;
    std::string cause = "see element " + std::to_string(i);
    if constexpr (D::limits != nullptr) cause = D::limits + (": " + cause);
    throw error(problem, cause);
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
void fill_law(const chosen_elements& chosen, position at, const per_element<D>& law, T* out,
              std::size_t n, target on) {
  // NumPy takes equal bounds, which the library refuses as numbers. A normal of deviation 0 is
  // that.
  if constexpr (std::is_same_v<D, uniform<T>>) {
    if (!law.has_array() && law[0].is_point()) {
      return chosen.fill(at, normal<T>(as_number(law[0](block{}, 0)), 0), out, n, on);
    }
  }
  chosen.fill(at, law, out, n, on);
}

template <class D, class... T>
nb::tuple entry(detail::types<T...> /*parameters*/) {
  using value_type = typename D::value_type;
  const auto run = [](source& from, const memory& to, const nb::tuple& rows, given<T>... values) {
    const chosen_elements chosen(rows);
    detail::in_usual_float_mode([&] {  // which rounds a number to a float too
      const per_element<D> law(parameter_from<T>(values)...);
      call<value_type>(from, to, [&](position at, value_type* out, std::size_t n, target on) {
        fill_law(chosen, at, law, out, n, on);
      });
    });
  };
  const auto check = [](std::size_t n, given<T>... values) {
    detail::in_usual_float_mode([&] { check_elements<D, T...>(n, parameter_from<T>(values)...); });
  };
  return nb::make_tuple(nb::cpp_function(run), nb::cpp_function(check),
                        nb::make_tuple(type_name<T>()...));
}

// A method's parameters may be arrays, so it needs a distribution that has a per_element.
template <class D>
void add_fill(const nb::dict& laws, const std::string& name) {
  if constexpr (D::parameters::count > 0) {
    const nb::str law(name.c_str(), name.rfind('_'));  // without the element type
    const nb::object types = laws.attr("setdefault")(law, nb::dict());
    types[type_name<typename D::value_type>()] = entry<D>(typename D::parameters{});
  }
}

}  // namespace

void add_fills(nb::module_& module) {
  const nb::dict laws;
#define ADD_FILL(D, name, ...) add_fill<D>(laws, #name);
  GPURAND_FOR_EACH_DISTRIBUTION(ADD_FILL)
  module.attr("fills") = laws;
}

}  // namespace gpurand::python
