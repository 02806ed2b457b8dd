# The Fortran module. It is written and installed as source, so this needs no Fortran compiler.
include(module.cmake)
set(header ../../include/gpurand/gpurand.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header} frame.f90)
gpurand_fortran_module(module "${CMAKE_CURRENT_SOURCE_DIR}/${header}")
file(CONFIGURE OUTPUT gpurand.f90 CONTENT "${module}" @ONLY)

# The target, for a project that adds this one to its own build.
set(source gpurand.f90)
configure_file(target.cmake.in target.cmake @ONLY)
include("${CMAKE_CURRENT_BINARY_DIR}/target.cmake")

if(GPURAND_INSTALL)
  set(folder "${CMAKE_INSTALL_INCLUDEDIR}/gpurand")
  file(RELATIVE_PATH source "/${gpurand_package_folder}" "/${folder}/gpurand.f90")
  configure_file(target.cmake.in gpurand.fortran.target.cmake @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gpurand.f90" DESTINATION "${folder}")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gpurand.fortran.target.cmake"
          DESTINATION "${gpurand_package_folder}")
endif()
