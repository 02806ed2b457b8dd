// Each thread has a floating-point mode, which any library in the process may change. PyTorch's
// set_flush_denormal does, and so does linking with -ffast-math. The values are defined in the
// usual mode: rounded to nearest, with subnormals, and without traps.
#pragma once

#include "portability.hpp"

#if GPURAND_ON_X86
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace gpurand::detail {

// Sets the usual mode until the end of the scope.
class usual_float_mode {
 public:
#if GPURAND_ON_X86  // where fesetenv would take longer than a small fill
  usual_float_mode() {
    if (differs()) _mm_setcsr(_MM_MASK_MASK);
  }
  ~usual_float_mode() {
    if (differs()) _mm_setcsr(callers_);
  }
#else
  usual_float_mode() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~usual_float_mode() { std::fesetenv(&callers_); }
#endif
  usual_float_mode(const usual_float_mode&) = delete;
  usual_float_mode& operator=(const usual_float_mode&) = delete;

 private:
#if GPURAND_ON_X86
  bool differs() const { return (callers_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK; }
  unsigned callers_ = _mm_getcsr();
#else
  std::fenv_t callers_{};
#endif
};

// A compiler moves arithmetic across a change of mode, but not out of a call.
template <class Work>
[[gnu::noinline]] auto call_apart(const Work& work) {
  return work();
}

template <class Work>
auto in_usual_float_mode(const Work& work) {
  const usual_float_mode mode;
  return call_apart(work);
}

}  // namespace gpurand::detail
