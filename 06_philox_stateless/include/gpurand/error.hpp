// What can go wrong. Host functions throw gpurand::error before they write anything.
#pragma once

#include "detail/errc.hpp"

#if GPURAND_STANDARD_HEADERS
#pragma push_macro("min")  // as in detail/portability.hpp
#pragma push_macro("max")
#undef min
#undef max
#include <stdexcept>
#include <string>
#pragma pop_macro("max")
#pragma pop_macro("min")
#endif

namespace gpurand {

#if GPURAND_STANDARD_HEADERS
class error : public std::runtime_error {
 public:
  explicit error(errc code) : std::runtime_error(describe(code)), code_(code) {}
  error(errc code, const std::string& detail)
      : std::runtime_error(describe(code) + (": " + detail)), code_(code) {}

  errc code() const { return code_; }

 private:
  errc code_;
};
#endif

namespace detail {

// Throws. In a kernel, or in a file built without exceptions, it stops the kernel or the program.
GPURAND_INLINE void fail([[maybe_unused]] errc code) {
#if GPURAND_PTX
  __trap();
#elif GPURAND_ON_GPU
  __builtin_trap();
#elif defined(__cpp_exceptions)
  throw error(code);
#else
  std::fprintf(stderr, "gpurand: %s\n", describe(code));
  std::abort();
#endif
}

}  // namespace detail

}  // namespace gpurand
