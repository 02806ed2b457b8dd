cmake_minimum_required(VERSION 3.25)
project(02_thrust_counting LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS steps/1_discard_per_element.cu steps/2_discard_per_chunk.cu steps/3_leapfrog.cu
        steps/arguments.cpp steps/cycle_map.cpp steps/reference.cpp
        application/pi.cu
  TESTS tests/steps_test.cpp)
