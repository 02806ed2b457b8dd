cmake_minimum_required(VERSION 3.25)
project(04_curand_device LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS seed_subsequence_offset.cu init_per_state.cu state_per_element.cu local_copy.cu
        state_pool.cu init_doubling.cu reference.cpp path_tracer.cu path_statistics.cpp traps.cu
  TESTS path_tracer_test.cpp)
