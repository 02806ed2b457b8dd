#pragma once

#include "gpurand/gpurand.h"
#include "gpurand/target.hpp"

// Pointers, so that it is the linker's choice of function that gets called.
struct TargetMakers {
  gpurand::target (*gpu)(CUstream_st*);
  gpurand::target (*gpu_replayable)(CUstream_st*, const gpurand::generator*);
  gpurand_target (*c_gpu)(void*);
  gpurand_target (*c_gpu_replayable)(void*, const gpurand_generator*);
};

TargetMakers per_thread_makers();
