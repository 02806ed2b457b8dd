cmake_minimum_required(VERSION 3.25)
project(05_mtgp_shared LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS steps/3_own_kernel.cu steps/fill.cu steps/fold_draws.cu steps/reference.cpp
        steps/states.cpp steps/traps.cu
        application/ising.cu application/ising_estimate.cpp application/ising_reference.cpp
        application/large_lattice.cu
  TESTS tests/steps_test.cpp tests/ising_test.cpp)
target_link_libraries(05_mtgp_shared_test PRIVATE ${COURSE_CURAND}) # a second opinion on the reference
