set(GPURAND_VERSION 1.2.0)
set(GPURAND_DESCRIPTION "Stateless random numbers, the same on CPU and GPU")
