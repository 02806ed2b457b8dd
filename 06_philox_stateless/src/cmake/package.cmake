# The install rules of both libraries. Every path in the installed files but the toolkit's is
# relative, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
set(gpurand_package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpurand")

# gpurand_install_targets(<name>...). Each gets a file of its own, for gpurandConfig.cmake to read.
function(gpurand_install_targets)
  foreach(name IN LISTS ARGN)
    install(TARGETS gpurand_${name} EXPORT gpurand.${name}.target)
    install(EXPORT gpurand.${name}.target NAMESPACE gpurand::
            DESTINATION "${gpurand_package_folder}")
  endforeach()
endfunction()

function(gpurand_install_package)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  write_basic_package_version_file(gpurandConfigVersion.cmake
    VERSION ${GPURAND_VERSION} COMPATIBILITY SameMajorVersion)
  configure_file("${here}/gpurandConfig.cmake.in" gpurandConfig.cmake @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gpurandConfig.cmake"
                "${CMAKE_CURRENT_BINARY_DIR}/gpurandConfigVersion.cmake" "${here}/toolkit.cmake"
          DESTINATION "${gpurand_package_folder}")
  install(FILES "${here}/../../../LICENSE" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/gpurand"
          OPTIONAL)
  install(FILES "${here}/../sobol/LICENSE-joe-kuo"
          DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/gpurand")
endfunction()

# gpurand_install_pkg_config(<name>.pc.in). The template may use @folders@ and @archive_needs@.
function(gpurand_install_pkg_config template)
  file(RELATIVE_PATH up_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /)
  set(folders "prefix=\${pcfiledir}/${up_to_prefix}" "libdir=\${prefix}/${CMAKE_INSTALL_LIBDIR}"
              "includedir=\${prefix}/${CMAKE_INSTALL_INCLUDEDIR}")
  set(archive_needs stdc++ m dl rt pthread)
  list(TRANSFORM archive_needs PREPEND -l)
  if(GPURAND_HAS_CUDA)
    cmake_path(GET CUDA_cudart_static_LIBRARY PARENT_PATH cudalibdir)
    list(APPEND folders "cudalibdir=${cudalibdir}")
    list(PREPEND archive_needs "-L\${cudalibdir}" -lcudart_static)
  endif()
  list(JOIN folders "\n" folders)
  list(JOIN archive_needs " " archive_needs)

  cmake_path(GET template STEM LAST_ONLY name)
  configure_file(${template} ${name} @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
