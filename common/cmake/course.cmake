# What every lesson shares: the toolchain, the common library, and the function that turns a list
# of steps into a program and its tests. The first include does the work, so a lesson configures
# the same way alone as inside the course.
include_guard(GLOBAL)
cmake_path(SET COURSE_ROOT NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
string(REGEX REPLACE "/$" "" COURSE_ROOT "${COURSE_ROOT}")

# The tools' own errors would not name the cause.
foreach(folder "${COURSE_ROOT}" "${CMAKE_BINARY_DIR}")
  string(REGEX REPLACE "\\[([^][]*)\\]" "\\1" unpaired "${folder}")
  if(unpaired MATCHES "[][,'\"`$#;<>|]")
    message(FATAL_ERROR " The build tools cannot work with the character ${CMAKE_MATCH_0} in "
                        "'${folder}'. Move or rename the folder.")
  endif()
endforeach()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # installed programs find the toolkit's libcurand

add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra;-Wno-deprecated-gpu-targets>")
# Line numbers let a profiler or a sanitizer point at the source. The library's kernels go without,
# since CUDA unpacks them at a program's first fill, which then takes several times as long.
set(is_library "$<STREQUAL:$<TARGET_PROPERTY:NAME>,gpurand_fill>")
add_compile_options("$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<NOT:${is_library}>>:-lineinfo>")

option(GPURAND_SANITIZE "Build host code with AddressSanitizer and UBSan" OFF)
if(GPURAND_SANITIZE)
  foreach(flag -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>${flag}")
    add_link_options(${flag})
  endforeach()
endif()

option(COURSE_PRACTICE_GPU "Build for the practice GPU, which runs kernels on the CPU" OFF)
if(COURSE_PRACTICE_GPU)
  include("${CMAKE_CURRENT_LIST_DIR}/practice_gpu.cmake")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/tests.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/exercises.cmake")

# Nothing that is installed holds the practice GPU.
function(course_install target)
  if(NOT COURSE_PRACTICE_GPU)
    install(TARGETS ${target})
  endif()
endfunction()

# course_lesson(STEPS <file>... TESTS <file>... [LINK <library>...])
# In folder NAME, makes the library NAME_steps, the program NAME from main.cpp, and NAME_test.
function(course_lesson)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "STEPS;LINK;TESTS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)

  add_library(${name}_steps STATIC ${arg_STEPS})
  target_include_directories(${name}_steps PUBLIC .)
  target_link_libraries(${name}_steps PUBLIC course_cuda_check ${arg_LINK})

  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_steps course_common)
  target_compile_options(${name} PRIVATE -O1) # the steps do the work, and this halves the wait
  course_install(${name})

  course_tests(${name}_test QUICK SOURCES ${arg_TESTS} LINK ${name}_steps)
  add_subdirectory(exercises)
endfunction()

add_subdirectory("${COURSE_ROOT}/common" "${CMAKE_BINARY_DIR}/common")
