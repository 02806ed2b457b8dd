cmake_minimum_required(VERSION 3.25)
project(noise LANGUAGES CXX CUDA)
find_package(gpurand 1 REQUIRED)

add_executable(noise noise.cu)
target_link_libraries(noise PRIVATE gpurand::philox gpurand::fill)
