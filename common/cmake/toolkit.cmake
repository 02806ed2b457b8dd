# The CUDA Toolkit. Inside the whole course, CUDA is enabled by now. A lesson that is configured
# alone builds for the cards in CUDAARCHS, or else for the card in the machine.
if(NOT CMAKE_CUDA_COMPILER_LOADED)
  if(NOT DEFINED ENV{CUDACXX})
    find_program(CMAKE_CUDA_COMPILER nvcc PATHS "$ENV{CUDA_HOME}/bin" /usr/local/cuda/bin REQUIRED)
  endif()
  execute_process(COMMAND nvidia-smi -L RESULT_VARIABLE no_card OUTPUT_QUIET ERROR_QUIET)
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    string(REGEX REPLACE "sm_|\\." "" CMAKE_CUDA_ARCHITECTURES "$ENV{CUDAARCHS}") # sm_86, or 8.6
  elseif(NOT no_card AND NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES native)
  endif()
  enable_language(CUDA)
endif()

if(CMAKE_VERSION VERSION_LESS 3.26 AND NOT TARGET CUDA::nvToolsExt)
  add_library(CUDA::nvToolsExt INTERFACE IMPORTED) # CMake 3.25.1 expects it, and CUDA 13 has none
endif()
find_package(CUDAToolkit 12 REQUIRED QUIET)

# CUDA 13 keeps Thrust in include/cccl, where nvcc looks and a host compiler does not.
set(COURSE_TOOLKIT_INCLUDES ${CUDAToolkit_INCLUDE_DIRS})
foreach(folder IN LISTS CUDAToolkit_INCLUDE_DIRS)
  if(EXISTS "${folder}/cccl")
    list(APPEND COURSE_TOOLKIT_INCLUDES "${folder}/cccl")
  endif()
endforeach()
set(COURSE_CUDA_RUNTIME CUDA::cudart_static)
set(COURSE_CURAND CUDA::curand)
