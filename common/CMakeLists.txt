# All that a step may use: the two headers of this folder, and the CUDA runtime.
add_library(course_cuda_check INTERFACE)
target_include_directories(course_cuda_check INTERFACE .)
target_link_libraries(course_cuda_check INTERFACE ${COURSE_CUDA_RUNTIME})
target_include_directories(course_cuda_check SYSTEM INTERFACE ${COURSE_TOOLKIT_INCLUDES})

# Checks of values on the host. They need no CUDA.
add_library(course_checks STATIC checks/exact.cpp checks/format.cpp checks/statistics.cpp)
target_include_directories(course_checks PUBLIC .)

add_library(course_common STATIC
  gpu/device.cu gpu/findings.cpp gpu/free_memory.cpp gpu/guarded_buffer.cpp gpu/timing.cpp
  program/files.cpp program/lesson.cpp program/numbers.cpp program/options.cpp program/picture.cpp
  program/process.cpp)
target_link_libraries(course_common PUBLIC course_checks course_cuda_check PRIVATE CLI11::CLI11)
set_property(SOURCE program/picture.cpp PROPERTY COMPILE_DEFINITIONS
  COURSE_DRAW_PICTURE="${CMAKE_CURRENT_SOURCE_DIR}/tools/figures/draw_picture.py")
set_property(SOURCE program/lesson.cpp PROPERTY COMPILE_DEFINITIONS COURSE_ROOT="${COURSE_ROOT}")

# What every test file includes is compiled once. That suits only files with the same flags, and some
# tests use OpenMP. Optimising a test would take longer than running it.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(course_test_header STATIC "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(course_test_header PUBLIC course_common doctest::doctest)
target_compile_options(course_test_header PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-Og;${OpenMP_CXX_FLAGS}>")
target_precompile_headers(course_test_header PRIVATE testing/testing.hpp
  <algorithm> <array> <cmath> <filesystem> <map> <numeric> <random> <set> <thread>)

add_library(course_test_main STATIC testing/main.cpp)
target_link_libraries(course_test_main PUBLIC course_test_header)

# These two are large and never hot, and optimising them triples their compile time.
set_source_files_properties(program/options.cpp testing/main.cpp PROPERTIES COMPILE_OPTIONS -O0)

course_tests(common_test SOURCES
  checks/tests/exact_test.cpp checks/tests/statistics_test.cpp gpu/tests/gpu_test.cu
  program/tests/files_test.cpp program/tests/numbers_test.cpp testing/tests/specimens.cpp)
course_python_tests("common: a case that checks nothing never passes" testing/tests/outcomes_test.py
                    BUILDS card practice NEEDS common_test)

if(NOT COURSE_PRACTICE_GPU)
  add_subdirectory(tools/doctor)
endif()
if(CMAKE_SOURCE_DIR STREQUAL COURSE_ROOT) # its tests need every lesson
  add_subdirectory(tools)
  add_subdirectory(practice_gpu/tests)
endif()
add_subdirectory(exercises)
