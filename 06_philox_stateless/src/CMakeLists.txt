# The C++ library: gpurand::philox is headers alone, and gpurand::fill the compiled bulk calls.
# This folder and ../include are all that it needs.
cmake_minimum_required(VERSION 3.25)
project(gpurand_cxx LANGUAGES CXX)
include(cmake/settings.cmake)

add_library(gpurand_philox INTERFACE)
target_include_directories(gpurand_philox INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(gpurand_philox INTERFACE cxx_std_17)

# How the library's own sources are compiled.
add_library(gpurand_back_end INTERFACE)
target_include_directories(gpurand_back_end INTERFACE .)
target_link_libraries(gpurand_back_end INTERFACE gpurand_philox ${GPURAND_CUDA_RUNTIME})
# Optimised in every build type, since a CPU fill is otherwise a thousand times slower. The first
# maths flag undoes a parent project's. The other two change no result: they let loops with a
# square root or a choice be vectorised.
target_compile_options(gpurand_back_end INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-O3;-fno-fast-math;-fno-math-errno;-fno-trapping-math>")
# The CPU's loops are built for each vector unit, so fma.hpp's test would only slow the compiler.
target_compile_definitions(gpurand_back_end INTERFACE GPURAND_FMA_AT_RUN_TIME=0)

add_library(gpurand_fill STATIC fill.cpp cpu/blocks.cpp cpu/fill.cpp cpu/threads.cpp
  cpu/thread_settings.cpp cpu/wide_integers.cpp alias_table.cpp sequences.cpp sobol/table.cpp
  cpu/permutation.cpp cpu/sobol.cpp weights.cpp cpu/weights.cpp)
include(sobol/embed.cmake)
target_sources(gpurand_fill PRIVATE rows.cpp shard.cpp cpu/rows.cpp)
# It has checks for every distribution and no loop, so more would only slow its compilation.
set_source_files_properties(rows.cpp PROPERTIES COMPILE_OPTIONS -O1)
if(GPURAND_HAS_CUDA)
  target_sources(gpurand_fill PRIVATE gpu/fill.cu gpu/fill_doubles.cu gpu/fill_floats.cu
    gpu/fill_samplers.cu gpu/per_element.cu gpu/runtime.cpp
    gpu/permutation.cu gpu/rows.cu gpu/sobol.cu gpu/weights.cu)
  target_compile_features(gpurand_back_end INTERFACE cuda_std_17)
  if(NOT CMAKE_CUDA_ARCHITECTURES MATCHES "(^|;)(90|90-virtual|all.*)(;|$)") # see box_muller.hpp
    target_compile_definitions(gpurand_back_end INTERFACE GPURAND_NO_HOPPER_PTX)
  endif()
  include(curand/target.cmake)
else()
  target_sources(gpurand_fill PRIVATE gpu/absent.cpp)
endif()
target_link_libraries(gpurand_fill
  PUBLIC gpurand_philox ${GPURAND_CUDA_RUNTIME}
  PRIVATE $<BUILD_INTERFACE:gpurand_back_end> "${GPURAND_SYSTEM_LIBRARIES}")
set_target_properties(gpurand_fill PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME fill)
set_target_properties(gpurand_philox PROPERTIES EXPORT_NAME philox)

add_library(gpurand::philox ALIAS gpurand_philox)
add_library(gpurand::fill ALIAS gpurand_fill)

if(GPURAND_INSTALL)
  include(cmake/package.cmake)
  install(DIRECTORY ../include/ TYPE INCLUDE)
  gpurand_install_targets(philox fill)
  gpurand_install_pkg_config(gpurand-fill.pc.in)
  if(GPURAND_HAS_CUDA)
    gpurand_install_targets(curand)
    list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include_folder)
    gpurand_install_pkg_config(curand/gpurand-curand.pc.in)
  endif()
  gpurand_install_package()
endif()
