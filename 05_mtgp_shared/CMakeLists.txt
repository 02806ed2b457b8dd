cmake_minimum_required(VERSION 3.25)
project(05_mtgp_shared LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS states.cpp fill.cu fold_draws.cu own_kernel.cu reference.cpp
        ising.cu ising_estimate.cpp ising_reference.cpp large_lattice.cu traps.cu
  TESTS ising_test.cpp)
target_link_libraries(05_mtgp_shared_test PRIVATE ${COURSE_CURAND}) # a second opinion on the reference
