cmake_minimum_required(VERSION 3.25)
project(07_c_interop LANGUAGES C CXX)
include(../common/cmake/course.cmake)

if(NOT TARGET gpurand::fill)
  add_subdirectory(../06_philox_stateless/src philox)
endif()
add_subdirectory(src)
course_lesson(
  STEPS layer.c network.c pool_caller.c pool_dropout.cu reference.cpp training.c
  LINK gpurand::c_static m)

add_executable(gpurand_layer layer_main.c)
target_link_libraries(gpurand_layer PRIVATE 07_c_interop_steps)
course_install(gpurand_layer)
add_dependencies(07_c_interop gpurand_layer)

add_subdirectory(tests)
if(NOT COURSE_PRACTICE_GPU)
  add_subdirectory(python/tests)
endif()
