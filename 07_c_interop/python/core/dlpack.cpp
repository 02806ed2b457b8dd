// Describes the array of a framework that the package doesn't know.
#include <nanobind/ndarray.h>

#include <string>

#include "call.hpp"

namespace gpurand::python {
namespace {

using writable_array = nb::ndarray<>;

std::string type_name(nb::dlpack::dtype type) {
  using code = nb::dlpack::dtype_code;
  const std::string bits = std::to_string(type.bits);
  if (type.lanes != 1) return "a vector type";
  switch (static_cast<code>(type.code)) {
    case code::Bool:
      return "bool";
    case code::Int:
      return "int" + bits;
    case code::UInt:
      return "uint" + bits;
    case code::Float:
      return "float" + bits;
    case code::Bfloat:
      return "bfloat" + bits;
    default:
      return "DLPack's type " + std::to_string(type.code);
  }
}

bool is_in_a_row(const writable_array& array) {
  int64_t step = 1;
  for (std::size_t axis = array.ndim(); axis-- > 0;) {
    if (array.shape(axis) > 1 && array.stride(axis) != step) return array.size() == 0;
    step *= static_cast<int64_t>(array.shape(axis));
  }
  return true;
}

// None for anything that the library can't write.
nb::object view(nb::handle object) {
  writable_array array;
  if (!nb::try_cast(object, array, /*convert=*/false) || !array.is_valid()) return nb::none();
  const int where = array.device_type();
  const bool on_cpu = where == nb::device::cpu::value || where == nb::device::cuda_host::value;
  const bool on_gpu = where == nb::device::cuda::value || where == nb::device::cuda_managed::value;
  if (!on_cpu && !on_gpu) return nb::none();

  nb::list shape;
  for (std::size_t axis = 0; axis < array.ndim(); ++axis) shape.append(array.shape(axis));
  return nb::make_tuple(reinterpret_cast<address>(array.data()), array.size(), nb::tuple(shape),
                        nb::str(type_name(array.dtype()).c_str()),
                        on_cpu ? cpu_device : array.device_id(), is_in_a_row(array));
}

// Two copies that exist together lie in different places.
bool exports_copies(nb::handle object) {
  const auto one = nb::cast<writable_array>(object, false),
             other = nb::cast<writable_array>(object, false);
  return one.size() > 0 && one.data() != other.data();
}

}  // namespace

void add_dlpack(nb::module_& module) {
  module.def("view", view);
  module.def("exports_copies", exports_copies);
  module.def("wait_for_default_stream", wait_for_default_stream,
             nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace gpurand::python
