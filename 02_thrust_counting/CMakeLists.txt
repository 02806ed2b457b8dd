cmake_minimum_required(VERSION 3.25)
project(02_thrust_counting LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS steps/1_discard_per_element.cu steps/2_discard_per_chunk.cu steps/3_leapfrog.cu
        steps/arguments.cpp steps/cycle_map.cpp steps/reference.cpp
        application/pi.cu
  TESTS tests/steps_test.cpp)

course_python_tests("02_thrust_counting: own_kernel.cu and its mistakes run as the page says"
                    tests/own_kernel_test.py InPractice
                    BUILDS practice NEEDS 02_thrust_counting LABELS slow)
course_python_tests("02_thrust_counting: own_kernel.cu builds as the page says, and counts"
                    tests/own_kernel_test.py OnCard NEEDS gpurand_probe LABELS slow)
