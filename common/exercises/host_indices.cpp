// nvcc compiles a __host__ __device__ function for the host as well, where threadIdx and its kin do
// not exist. With these, such a function links. On the host it is the only thread of its grid.
#include <vector_types.h>

// nvcc chooses the names, and dim3's constructor cannot throw.
// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-throwing-static-initialization)
extern const uint3 __device_builtin_variable_threadIdx{0, 0, 0};
extern const uint3 __device_builtin_variable_blockIdx{0, 0, 0};
extern const dim3 __device_builtin_variable_blockDim{1, 1, 1};
extern const dim3 __device_builtin_variable_gridDim{1, 1, 1};
extern const int __device_builtin_variable_warpSize = 32;
// NOLINTEND(bugprone-reserved-identifier,bugprone-throwing-static-initialization)
