// What the port's vector calls return: CUDA's small structs, such as float4. A plain C++ compiler
// has none, and a program may have its own of those names. So there the calls return structs of
// ours, which turn into any struct of the same shape.
#pragma once

#include "portability.hpp"

namespace gpurand::detail {

#if GPURAND_GPU_COMPILER

template <class T>
using two = conditional<is_same<T, float>, float2, double2>;

// CUDA 13 warns of each mention of double4, so the port names it only here.
#if defined(__NV_SILENCE_DEPRECATION_BEGIN)
__NV_SILENCE_DEPRECATION_BEGIN
#endif
using four_doubles = double4;
template <class T>
using four =
    conditional<is_same<T, float>, float4, conditional<is_same<T, double>, four_doubles, uint4>>;
#if defined(__NV_SILENCE_DEPRECATION_END)
__NV_SILENCE_DEPRECATION_END
#endif

#else

template <class Theirs, class T, unsigned Count>
using if_alike = enable_if<is_same<decltype(Theirs::y), T> && sizeof(Theirs) == Count * sizeof(T)>;

template <class T>
struct two {
  T x, y;

  template <class Theirs, if_alike<Theirs, T, 2> = 0>
  operator Theirs() const {
    return {x, y};
  }
};

template <class T>
struct four {
  T x, y, z, w;

  template <class Theirs, if_alike<Theirs, T, 4> = 0>
  operator Theirs() const {
    return {x, y, z, w};
  }
};

#endif

}  // namespace gpurand::detail
