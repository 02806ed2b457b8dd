// Tells whether one of PyTorch's transforms may be at work. Every call asks, and in Python the
// questions would take a tenth of a small fill's time. gpurand/_transforms.py supplies them.
#include <nanobind/nanobind.h>

#include "call.hpp"

namespace gpurand::python {
namespace {

nb::handle flags;         // a tuple of functions that return False in plain eager mode
nb::handle current_pass;  // a function that returns the number of this thread's backward pass

// torch.compile takes over the running of Python's frames, by the means of PEP 523.
bool frames_are_taken_over() {
  return _PyInterpreterState_GetEvalFrameFunc(PyInterpreterState_Get()) != _PyEval_EvalFrameDefault;
}

nb::object answer_of(PyObject* question) {
  PyObject* answer = PyObject_CallNoArgs(question);
  if (answer == nullptr) throw nb::python_error();
  return nb::steal(answer);
}

// The same but for checkpoints, which only run a function again.
bool is_intercepted() {
  if (!flags.is_valid()) return false;
  for (const nb::handle flag : nb::borrow<nb::tuple>(flags)) {
    if (!answer_of(flag.ptr()).is(Py_False)) return true;
  }
  return frames_are_taken_over();
}

}  // namespace

bool is_transformed() { return is_intercepted() || backward_pass() != no_backward_pass; }

int64_t backward_pass() {
  return current_pass.is_valid() ? nb::cast<int64_t>(answer_of(current_pass.ptr()))
                                 : no_backward_pass;
}

void add_transforms(nb::module_& module) {
  module.def("watch", [](nb::callable pass, nb::tuple given) {
    current_pass = pass.release();
    flags = given.release();
  });
  module.def("is_transformed", is_transformed);
  module.def("is_intercepted", is_intercepted);
}

}  // namespace gpurand::python
