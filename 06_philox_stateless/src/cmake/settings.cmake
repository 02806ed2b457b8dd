# The library's options, and what it needs from the machine. Include it after project(). It sets:
#
#   GPURAND_HAS_CUDA          whether the GPU code is built
#   GPURAND_CUDA_RUNTIME      the CUDA runtime's target, or nothing
#   GPURAND_SYSTEM_LIBRARIES  what else the compiled code needs at link time

# A folder inherits languages, imported targets and these variables from the folder above it.
if(DEFINED GPURAND_SYSTEM_LIBRARIES)
  return()
endif()

set(GPURAND_CUDA AUTO CACHE STRING "Build the GPU code: ON, OFF, or AUTO for where there is an nvcc")
option(GPURAND_INSTALL "Install the libraries, with their CMake package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/version.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")

# All are named, so that a project in C alone can link them.
set(GPURAND_SYSTEM_LIBRARIES stdc++ m pthread)
