// Empty on purpose. clang's CUDA mode includes a file of this name before every program, and
// NVIDIA's would bring NVIDIA's curand.h along. curand_kernel.h refuses MTGP32's states by name.
#pragma once
