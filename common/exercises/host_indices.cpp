// nvcc compiles a __host__ __device__ function for the host as well, where threadIdx and its kin do
// not exist. With these, such a function links. On the host it is the only thread of its grid.
#include <vector_types.h>

extern const uint3 threadIdx{0, 0, 0}, blockIdx{0, 0, 0};
extern const dim3 blockDim{1, 1, 1}, gridDim{1, 1, 1};
extern const int warpSize = 32;
