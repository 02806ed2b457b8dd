cmake_minimum_required(VERSION 3.25)
project(noise LANGUAGES Fortran)
find_package(gpurand 1 REQUIRED)

add_executable(noise noise.f90)
target_link_libraries(noise PRIVATE gpurand::fortran)
