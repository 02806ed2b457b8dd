cmake_minimum_required(VERSION 3.25)
project(01_host_thrust LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS steps/1_c_rand.cpp steps/2_engine_and_distribution.cpp steps/3_openmp_discard.cpp
        steps/4_copy_to_gpu.cpp steps/reference.cpp steps/store_only.cu
        application/judge.cpp application/suspects.cpp
  TESTS tests/steps_test.cpp tests/judge_test.cpp
  LINK OpenMP::OpenMP_CXX)
