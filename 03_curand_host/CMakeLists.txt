cmake_minimum_required(VERSION 3.25)
project(03_curand_host LANGUAGES C CXX)
include(../common/cmake/course.cmake)

course_lesson(
  STEPS steps/1_kept_generator.cpp steps/2_subsequences.cpp steps/3_kinds.cpp
        steps/4_distributions.cpp steps/5_sobol_integral.cu steps/generator_per_call.cpp
        steps/large_poisson.cu steps/reference.cpp steps/state_bytes.cpp
        application/largest.cu application/option_price.cu
  TESTS tests/steps_test.cpp tests/distributions_test.cpp tests/sobol_test.cpp tests/option_test.cpp
  LINK ${COURSE_CURAND})
# The tests count how often a generator is set up.
target_link_options(03_curand_host_test PRIVATE LINKER:--wrap=curandGenerateSeeds)

course_tests(03_curand_host_slow_test
  SOURCES tests/equal_cost_test.cpp tests/largest_test.cpp tests/many_runs_test.cpp
  LINK 03_curand_host_steps)
