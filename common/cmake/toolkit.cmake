# Looks for the CUDA Toolkit's libraries, and sets CUDAToolkit_FOUND.

# Debian 12's CMake, 3.25.1, sets a property on this library, which CUDA 13 no longer has.
if(CMAKE_VERSION VERSION_LESS 3.26 AND NOT TARGET CUDA::nvToolsExt)
  add_library(CUDA::nvToolsExt INTERFACE IMPORTED)
endif()
find_package(CUDAToolkit 12 QUIET)
