// Tells whether one of PyTorch's transforms may be at work. Every call asks, and in Python the
// questions would take a tenth of a small fill's time. gpurand/_transforms.py supplies them.
#include "call.hpp"

namespace gpurand::python {
namespace {

nb::handle probes;  // pairs of a function and what it returns in plain eager mode

// torch.compile takes over the running of Python's frames, by the means of PEP 523.
bool frames_are_taken_over() {
  return _PyInterpreterState_GetEvalFrameFunc(PyInterpreterState_Get()) != _PyEval_EvalFrameDefault;
}

bool is_transformed() {
  if (!probes.is_valid()) return false;
  if (frames_are_taken_over()) return true;
  for (const nb::handle item : nb::borrow<nb::tuple>(probes)) {
    const auto probe = nb::borrow<nb::tuple>(item);
    if (!probe[0]().equal(probe[1])) return true;
  }
  return false;
}

}  // namespace

void add_transforms(nb::module_& module) {
  module.def("set_probes", [](nb::tuple given) { probes = given.release(); });
  module.def("is_transformed", is_transformed);
}

}  // namespace gpurand::python
