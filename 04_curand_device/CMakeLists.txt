cmake_minimum_required(VERSION 3.25)
project(04_curand_device LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS steps/1_seed_subsequence_offset.cu steps/2_state_per_element.cu steps/3_local_copy.cu
        steps/4_state_pool.cu steps/5_init_doubling.cu steps/init_per_state.cu steps/reference.cpp
        steps/traps.cu
        application/path_statistics.cpp application/path_tracer.cu
  TESTS tests/steps_test.cpp tests/path_tracer_test.cpp)
