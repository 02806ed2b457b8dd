// Tells whether one of PyTorch's transforms may be at work. Every call asks, and in Python the
// questions would take a tenth of a small fill's time. gpurand/_transforms.py supplies them.
#include "call.hpp"

namespace gpurand::python {
namespace {

nb::handle flags;         // a tuple of functions that return False in plain eager mode
nb::handle current_pass;  // a function that returns the number of this thread's backward pass

// torch.compile takes over the running of Python's frames, by the means of PEP 523.
bool frames_are_taken_over() {
  return _PyInterpreterState_GetEvalFrameFunc(PyInterpreterState_Get()) != _PyEval_EvalFrameDefault;
}

bool is_transformed() {
  if (!flags.is_valid()) return false;
  for (const nb::handle flag : nb::borrow<nb::tuple>(flags)) {
    if (!flag().is(Py_False)) return true;
  }
  return frames_are_taken_over() || backward_pass() != no_backward_pass;
}

// Both questions that decide on a fill's quickest form, in one call.
bool is_plain_call(const nb::tuple& parameters) {
  for (const nb::handle value : parameters) {
    if (!PyFloat_CheckExact(value.ptr()) && !PyLong_CheckExact(value.ptr())) return false;
  }
  return !is_transformed();
}

}  // namespace

int64_t backward_pass() {
  return current_pass.is_valid() ? nb::cast<int64_t>(current_pass()) : no_backward_pass;
}

void add_transforms(nb::module_& module) {
  module.def("watch", [](nb::callable pass, nb::tuple given) {
    current_pass = pass.release();
    flags = given.release();
  });
  module.def("is_transformed", is_transformed);
  module.def("is_plain_call", is_plain_call);
}

}  // namespace gpurand::python
