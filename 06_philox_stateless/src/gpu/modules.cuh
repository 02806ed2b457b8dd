// CUDA loads all the kernels of a source file when the first of them is launched, and that takes
// longer the more there are. So the fills with one set of parameters are shared among four files,
// and a program's first fill waits for only one of them. They also compile side by side.
#pragma once

#include "gpu/run.cuh"

namespace gpurand::detail {

enum class kernel_file { floats, doubles, samplers, others };

template <class Map, class T = typename Map::value_type>
inline constexpr kernel_file file_of = is_sampler<Map>      ? kernel_file::samplers
                                       : is_same<T, float>  ? kernel_file::floats
                                       : is_same<T, double> ? kernel_file::doubles
                                                            : kernel_file::others;

// Each file goes through the whole list. For another file's Map it gets this, which needs no code.
template <kernel_file File, class Map>
struct left_out : Map {};
template <kernel_file File, class Map>
inline constexpr bool is_ever_run<left_out<File, Map>> = false;

template <kernel_file File, class Map>
using job_in = job<conditional<file_of<Map> == File, Map, left_out<File, Map>>>;

}  // namespace gpurand::detail
