// The program as it was written for cuRAND. It builds against the stand-in too.
// [two-lines]
#include <curand_kernel.h>
using State = curandState;
// [/two-lines]

#include "stored_states.cuh"
