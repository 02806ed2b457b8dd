cmake_minimum_required(VERSION 3.25)
project(06_philox_stateless LANGUAGES C CXX)
include(src/cmake/settings.cmake)
include(../common/cmake/course.cmake)

add_subdirectory(src)
course_lesson(
  STEPS steps/1_rounds.cpp steps/2_counter_fill.cu steps/3_four_at_once.cu steps/4_library_fill.cpp
        steps/5_warp_counter.cu steps/6_fresh_stream.cu steps/7_random_walk.cu
        steps/choose_seed.cpp steps/owners.cpp steps/reference.cpp
        application/alias_table.cpp application/shapes.cu
  TESTS tests/steps_test.cpp
  LINK gpurand::fill)
add_subdirectory(application/brownian)
target_link_libraries(06_philox_stateless PRIVATE brownian)
add_subdirectory(application/shards)
add_subdirectory(tests)
add_subdirectory(porting)
add_subdirectory(src/tests)
