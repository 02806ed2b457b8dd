// Translated code is compiled without warnings, since nvcc gives those. This file lets the compiler
// and the linter read the practice GPU's own headers. They convert numbers as freely as CUDA does.
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wshadow"

#include <practice/prelude.hpp>

// translate.py would take these out.
#undef __host__
#undef __device__
#define __host__
#define __device__

#include <cooperative_groups.h>
#include <thrust/device_vector.h>
#include <thrust/system/cuda/execution_policy.h>
