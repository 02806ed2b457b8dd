# Finds nvcc, chooses the architectures and enables CUDA. The libraries need nothing else.
include_guard(GLOBAL)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(NOT CMAKE_CUDA_COMPILER AND "$ENV{CUDACXX}" STREQUAL "")
  find_program(CMAKE_CUDA_COMPILER nvcc PATHS "$ENV{CUDA_HOME}/bin" /usr/local/cuda/bin)
  if(NOT CMAKE_CUDA_COMPILER)
    message(FATAL_ERROR "No nvcc on PATH, in CUDA_HOME or in /usr/local/cuda. "
                        "Install the CUDA Toolkit 12 or later, or set CUDACXX.")
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")
gpurand_choose_architectures(CMAKE_CUDA_ARCHITECTURES)

enable_language(CUDA)
include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")
if(NOT CUDAToolkit_FOUND)
  message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} is not part of a CUDA Toolkit of version 12 or later.")
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
