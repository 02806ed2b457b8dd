// A call that gives one number. It takes less time than making an array would, so it makes none.
#include <nanobind/nanobind.h>

#include <string>
#include <tuple>
#include <type_traits>

#include "call.hpp"
#include "gpurand/detail/float_mode.hpp"

namespace gpurand::python {
namespace {

nb::handle numpy_integer;  // the class

bool is_number(nb::handle value) {
  return PyFloat_Check(value.ptr()) || PyLong_Check(value.ptr()) ||
         PyObject_TypeCheck(value.ptr(), reinterpret_cast<PyTypeObject*>(numpy_integer.ptr()));
}

bool are_numbers(const nb::tuple& parameters) {
  for (const nb::handle value : parameters) {
    if (!is_number(value)) return false;
  }
  return true;
}

// None leaves the call to the general code, which also says what is wrong with it.
template <class D, class... T>
nb::object one_number(source& from, const nb::tuple& given) {
  if (!from.part.is_none() || !are_numbers(given) || is_transformed()) return nb::none();
  return detail::in_usual_float_mode([&]() -> nb::object {
    std::tuple<T...> numbers;
    std::size_t next = 0;
    const auto read = [&](T&... each) { return (nb::try_cast(given[next++], each) && ...); };
    if (!std::apply(read, numbers)) return nb::none();
    const auto law = std::make_from_tuple<D>(numbers);
    if (law.check() != errc::ok) return nb::none();
    const position at = from.at;
    if (from.moves_on) from.take(1);
    return nb::cast(value_at(at, law));
  });
}

// Of a distribution's element types, this takes the one that Python's own numbers have.
template <class D, class... T>
void add_number(const nb::dict& laws, const std::string& name, detail::types<T...> /*parameters*/) {
  using value_type = typename D::value_type;
  if constexpr (sizeof...(T) > 0 &&
                (std::is_same_v<value_type, double> || std::is_same_v<value_type, int64_t> ||
                 std::is_same_v<D, bernoulli>)) {
    laws[nb::str(name.c_str(), name.rfind('_'))] = nb::cpp_function(one_number<D, T...>);
  }
}

}  // namespace

void add_numbers(nb::module_& module) {
  numpy_integer = nb::object(nb::module_::import_("numpy").attr("integer")).release();
  const nb::dict laws;
#define ADD_NUMBER(D, name, ...) add_number<D>(laws, #name, D::parameters{});
  GPURAND_FOR_EACH_DISTRIBUTION(ADD_NUMBER)
  module.attr("numbers") = laws;
  module.def("are_numbers", are_numbers);
}

}  // namespace gpurand::python
