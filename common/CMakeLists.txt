# All that a step may use: one header, and the CUDA runtime.
add_library(course_cuda_check INTERFACE)
target_include_directories(course_cuda_check INTERFACE .)
target_link_libraries(course_cuda_check INTERFACE CUDA::cudart_static)
# CUDA 13 keeps Thrust in include/cccl, where nvcc looks and a host compiler does not.
foreach(folder IN LISTS CUDAToolkit_INCLUDE_DIRS)
  if(EXISTS "${folder}/cccl")
    target_include_directories(course_cuda_check SYSTEM INTERFACE "${folder}/cccl")
  endif()
endforeach()

add_library(course_common STATIC
  checks.cpp files.cpp format.cpp gpu.cu lesson.cpp memory.cpp numbers.cpp options.cpp
  output.cpp statistics.cpp timing.cpp)
target_link_libraries(course_common PUBLIC course_cuda_check PRIVATE CLI11::CLI11)

add_library(course_test_main STATIC test_main.cpp)
target_link_libraries(course_test_main PUBLIC course_common doctest::doctest)

# These two are large and never hot, and optimising them triples their compile time.
set_source_files_properties(options.cpp test_main.cpp PROPERTIES COMPILE_OPTIONS -O0)

course_tests(common_test SOURCES
  tests/checks_test.cpp tests/files_test.cpp tests/gpu_test.cu tests/numbers_test.cpp
  tests/statistics_test.cpp)

add_subdirectory(doctor)
if(CMAKE_SOURCE_DIR STREQUAL COURSE_ROOT) # its tests need every lesson
  add_subdirectory(scripts)
endif()
add_subdirectory(exercises)
