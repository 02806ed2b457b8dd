# Installs the libraries with a CMake package and a pkg-config file, and sets up CPack.
# Every path in them but the toolkit's is relative, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpurand")

install(DIRECTORY 06_philox_stateless/include/ 07_c_interop/include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/gpurand")

install(TARGETS gpurand_philox gpurand_c EXPORT standalone)
install(TARGETS gpurand_fill gpurand_c_static EXPORT with_toolkit)
foreach(part standalone with_toolkit)
  install(EXPORT ${part} NAMESPACE gpurand:: DESTINATION "${package_folder}")
endforeach()

write_basic_package_version_file(gpurandConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file("${CMAKE_CURRENT_LIST_DIR}/gpurandConfig.cmake.in" gpurandConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/gpurandConfig.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake"
              "${PROJECT_BINARY_DIR}/gpurandConfigVersion.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH up_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /)
cmake_path(GET CUDA_cudart_static_LIBRARY PARENT_PATH cuda_library_folder)
list(JOIN GPURAND_RUNTIME_LIBRARIES " -l" runtime_libraries)
configure_file("${CMAKE_CURRENT_LIST_DIR}/gpurand.pc.in" gpurand.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/gpurand.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
