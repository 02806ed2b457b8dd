// Goes before an unchanged .cu file, and gives g++ what nvcc has built in.
#pragma once

// nvcc includes all of these in every file, and programs rely on it.
#include <assert.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#include "atomics.hpp"
#include "by_name.hpp"
#include "draws.hpp"
#include "intrinsics.hpp"
#include "launch.hpp"
#include "math.hpp"
#include "thrust_call.hpp"
#include "warp.hpp"

// The toolkit defines these as nothing. They must outlast preprocessing, for translate.py to see.
#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __launch_bounds__
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__ __launch_bounds__

#undef __grid_constant__
#define __grid_constant__

// Without this, cuRAND's normals from MTGP32 and Sobol states are silently 0.
#define HOST_HAVE_ERFCINVF

#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP
