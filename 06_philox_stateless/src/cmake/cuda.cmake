# Decides whether to use CUDA. If so, chooses the architectures and enables the language.
include("${CMAKE_CURRENT_LIST_DIR}/paths.cmake")

# The nvcc to build with, or nothing for a build without CUDA.
function(gpurand_choose_nvcc result)
  set(${result} "" PARENT_SCOPE)
  string(TOUPPER "${GPURAND_CUDA}" wanted)
  if(wanted MATCHES "^(OFF|NO|FALSE|0)$")
    return()
  elseif(NOT wanted MATCHES "^(AUTO|ON|YES|TRUE|1)$")
    message(FATAL_ERROR "GPURAND_CUDA must be AUTO, ON or OFF, but it is '${GPURAND_CUDA}'.")
  endif()

  set(named "$ENV{CUDACXX}")
  if(CMAKE_CUDA_COMPILER)
    set(named "${CMAKE_CUDA_COMPILER}")
  endif()
  if(named)
    set(gpurand_found "${named}")
  else()
    find_program(gpurand_found nvcc PATHS "$ENV{CUDA_HOME}/bin" /usr/local/cuda/bin NO_CACHE)
  endif()
  execute_process(COMMAND "${gpurand_found}" --version OUTPUT_VARIABLE version ERROR_QUIET)

  set(problem "no nvcc of version 12 or later on PATH, in CUDA_HOME or in /usr/local/cuda")
  if(version MATCHES "release ([0-9]+)" AND CMAKE_MATCH_1 GREATER_EQUAL 12)
    set(${result} "${gpurand_found}" PARENT_SCOPE)
  elseif(named)
    message(FATAL_ERROR "The CUDA compiler '${named}' is not an nvcc of version 12 or later. "
                        "For the CPU code alone, set GPURAND_CUDA to OFF.")
  elseif(wanted STREQUAL "AUTO")
    message(STATUS "gpurand: building without CUDA, since there is ${problem}")
  else()
    message(FATAL_ERROR "There is ${problem}. Install the CUDA Toolkit, or set CUDACXX.")
  endif()
endfunction()

gpurand_choose_nvcc(gpurand_nvcc)
if(NOT gpurand_nvcc)
  set(GPURAND_HAS_CUDA OFF)
  set(GPURAND_CUDA_RUNTIME "")
  return()
endif()
# nvcc splits a list of folders at commas, and hands the rest to a shell.
gpurand_refuse_in_path("${CMAKE_CURRENT_LIST_DIR}" "[,'`]|[$][^/ ]")
set(GPURAND_HAS_CUDA ON)
set(GPURAND_CUDA_RUNTIME CUDA::cudart_static)
if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER "${gpurand_nvcc}" CACHE FILEPATH "CUDA compiler" FORCE)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")
gpurand_choose_architectures(gpurand_architectures "${gpurand_nvcc}")
# The choice is set afterwards. CMake 3.25 would refuse a name that is newer than itself, such as
# 120f, although it can compile for it.
set(CMAKE_CUDA_ARCHITECTURES OFF)
enable_language(CUDA)
set(CMAKE_CUDA_ARCHITECTURES "${gpurand_architectures}")

include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")
if(NOT CUDAToolkit_FOUND)
  message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} is not part of a CUDA Toolkit of version 12 or later.")
endif()
