cmake_minimum_required(VERSION 3.25)
project(curand_programs LANGUAGES C CUDA)
find_package(gpurand 1 REQUIRED)

add_executable(host host.c)
target_link_libraries(host PRIVATE gpurand::curand) # in place of CUDA::curand

add_executable(device device.cu)
target_link_libraries(device PRIVATE gpurand::curand)
