// gpurand._core, the compiled part of the Python package. gpurand/_core.pyi lists its contents.
#include <nanobind/stl/string.h>

#include "call.hpp"
#include "gpurand/dropout.hpp"

namespace gpurand::python {
namespace {

PyObject* exception_for(errc code) {
  switch (code) {
    case errc::no_gpu:
    case errc::cuda_failure:
    case errc::host_memory:
    case errc::other_gpu:
      return PyExc_RuntimeError;
    default:
      return PyExc_ValueError;
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const error& failure) {
    PyErr_SetString(exception_for(failure.code()), failure.what());
  }
}

// A key is a generator's two words. One on the GPU is read when the kernel runs.
template <class T>
void dropout_of(const generator* key, bool key_on_gpu, const memory& to, float p, address in) {
  source from(key_on_gpu ? position{0, 0, 0} : position{key->seed, key->next_stream, 0}, false);
  call<T>(from, to, [=](position at, T* out, std::size_t n, target on) {
    dropout(at, p, pointer<T>(in), out, n, key_on_gpu ? gpu_replayable(on.cuda_stream, key) : on);
  });
}

void any_dropout(address key, bool key_on_gpu, const memory& to, const std::string& dtype, float p,
                 address in) {
  const auto* words = pointer<generator>(key);
  if (dtype == "float32") return dropout_of<float>(words, key_on_gpu, to, p, in);
  if (dtype == "float16") return dropout_of<float16>(words, key_on_gpu, to, p, in);
  if (dtype == "bfloat16") return dropout_of<bfloat16>(words, key_on_gpu, to, p, in);
  throw nb::type_error(("dropout takes floating-point tensors, but not " + dtype).c_str());
}

// NumPy's own array.ctypes.data takes longer than a small fill.
address address_of(nb::handle array) {
  Py_buffer view;
  if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_SIMPLE) != 0) throw nb::python_error();
  const auto first = reinterpret_cast<address>(view.buf);
  PyBuffer_Release(&view);
  return first;
}

}  // namespace
}  // namespace gpurand::python

NB_MODULE(_core, module) {
  using namespace gpurand::python;
  nb::set_leak_warnings(false);  // PyTorch keeps its operators, and so this module, until the end
  nb::register_exception_translator(translate);
  module.attr("version") = GPURAND_VERSION;
  module.attr("built_with_cuda") = GPURAND_HAS_CUDA != 0;
  add_sources(module);
  add_transforms(module);
  add_fills(module);
  add_numbers(module);
  add_tables(module);
  add_dlpack(module);
  module.def("address_of", address_of);
  module.def("dropout", any_dropout);
}
