# The C library: libgpurand.so as gpurand::c, and libgpurand.a as gpurand::c_static. Each holds
# the C++ library, which is built with it.
cmake_minimum_required(VERSION 3.25)
project(gpurand_c LANGUAGES CXX)
set(cxx_library "${CMAKE_CURRENT_SOURCE_DIR}/../../06_philox_stateless/src")
include("${cxx_library}/cmake/settings.cmake")
if(NOT TARGET gpurand::fill)
  add_subdirectory("${cxx_library}" cxx)
endif()

add_library(gpurand_c_objects OBJECT gpurand.cpp)
target_include_directories(gpurand_c_objects PRIVATE ../include)
target_link_libraries(gpurand_c_objects PRIVATE gpurand_philox)
set_target_properties(gpurand_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(objects $<TARGET_OBJECTS:gpurand_c_objects> $<TARGET_OBJECTS:gpurand_fill>)
add_library(gpurand_c SHARED ${objects})
add_library(gpurand_c_static STATIC ${objects})

foreach(name c c_static)
  add_library(gpurand::${name} ALIAS gpurand_${name})
  set_target_properties(gpurand_${name} PROPERTIES
    OUTPUT_NAME gpurand EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_include_directories(gpurand_${name} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(gpurand_${name} PRIVATE
    ${GPURAND_CUDA_RUNTIME} "${GPURAND_SYSTEM_LIBRARIES}")
endforeach()

# The shared library holds its own CUDA runtime, which must not leak into the program's.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(gpurand_c PRIVATE -Xlinker "--version-script=${exports}")
set_target_properties(gpurand_c PROPERTIES SOVERSION 1 LINK_DEPENDS "${exports}")

if(GPURAND_INSTALL)
  include("${cxx_library}/cmake/package.cmake")
  install(DIRECTORY ../include/ TYPE INCLUDE)
  gpurand_install_targets(c c_static)
  gpurand_install_pkg_config(gpurand.pc.in)
endif()

add_subdirectory(fortran)
