# The Python package's compiled module. pip builds this folder alone, as pyproject.toml tells it
# to. The course adds it through tests/, and so tests it against the library that it has built.
cmake_minimum_required(VERSION 3.25)
project(gpurand_python LANGUAGES CXX)
set(cxx_library "${CMAKE_CURRENT_SOURCE_DIR}/../../06_philox_stateless/src")
include("${cxx_library}/cmake/settings.cmake")
if(NOT TARGET gpurand::fill)
  add_subdirectory("${cxx_library}" cxx)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_DIR
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(gpurand_python NOMINSIZE NB_SUPPRESS_WARNINGS
  core/dlpack.cpp core/fills.cpp core/module.cpp core/numbers.cpp core/source.cpp
  core/tables.cpp core/transforms.cpp core/$<IF:$<BOOL:${GPURAND_HAS_CUDA}>,device.cpp,device_absent.cpp>)
set_target_properties(nanobind-static PROPERTIES COMPILE_OPTIONS "-w;-fno-strict-aliasing")
set_target_properties(gpurand_python PROPERTIES OUTPUT_NAME _core)
target_compile_definitions(gpurand_python PRIVATE
  GPURAND_VERSION="${GPURAND_VERSION}" GPURAND_HAS_CUDA=$<BOOL:${GPURAND_HAS_CUDA}>)
target_link_libraries(gpurand_python PRIVATE gpurand::fill ${CMAKE_DL_LIBS})
# The module holds its own CUDA runtime, whose names must not mix with those of a framework's.
target_link_options(gpurand_python PRIVATE LINKER:--exclude-libs,ALL)

if(SKBUILD)
  install(TARGETS gpurand_python DESTINATION gpurand)
  install(DIRECTORY "${cxx_library}/../include" DESTINATION gpurand)
  # nanobind is linked into the module, so its licence goes with it.
  gpurand_glob(nanobind_licence "${nanobind_DIR}/../.." nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${nanobind_licence} DESTINATION "${SKBUILD_METADATA_DIR}/licenses/nanobind")
endif()
