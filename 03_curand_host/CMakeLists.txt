cmake_minimum_required(VERSION 3.25)
project(03_curand_host LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS kinds.cpp kept_generator.cpp distributions.cpp generator_per_call.cpp state_bytes.cpp
        subsequences.cpp sobol_integral.cu large_poisson.cu reference.cpp option_price.cu
  TESTS distributions_test.cpp sobol_test.cpp option_test.cpp
  LINK ${COURSE_CURAND})
# The tests count how often a generator is set up.
target_link_options(03_curand_host_test PRIVATE LINKER:--wrap=curandGenerateSeeds)
