# gpurand::philox and gpurand::c need nothing else.
include("${CMAKE_CURRENT_LIST_DIR}/standalone.cmake")

# gpurand::fill and gpurand::c_static are archives that link the CUDA runtime, so they are defined
# only where there is a toolkit.
include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")
if(CUDAToolkit_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/with_toolkit.cmake")
endif()
