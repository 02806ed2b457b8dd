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
# Debian 12's CMake, 3.25.1, sets a property on this library, which CUDA 13 no longer has.
if(CMAKE_VERSION VERSION_LESS 3.26 AND NOT TARGET CUDA::nvToolsExt)
  add_library(CUDA::nvToolsExt INTERFACE IMPORTED)
endif()
find_package(CUDAToolkit 12 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
