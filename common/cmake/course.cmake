# What every lesson shares: the toolchain, the common library, and the functions that turn a list
# of steps into a program and its tests. The first include does the work, so a lesson configures
# the same way alone as inside the course.
include_guard(GLOBAL)
cmake_path(SET COURSE_ROOT NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
string(REGEX REPLACE "/$" "" COURSE_ROOT "${COURSE_ROOT}")

# The course finds its toolkit and chooses its architectures as the library does.
include("${COURSE_ROOT}/06_philox_stateless/src/cmake/settings.cmake")
if(NOT GPURAND_HAS_CUDA)
  message(FATAL_ERROR "A lesson needs the CUDA Toolkit 12 or later. ./course can get one.")
endif()
# The course asks more of its path than the library does.
gpurand_refuse_in_path("${COURSE_ROOT}" "[$]")
foreach(folder "${COURSE_ROOT}" "${CMAKE_BINARY_DIR}")
  gpurand_refuse_in_path("${folder}" "[#<>]")
  set(both "${folder};next")
  list(LENGTH both count)
  if(count EQUAL 1) # a bracket without its partner joins the items of a list
    gpurand_refuse_in_path("${folder}" "[][]")
  endif()
endforeach()
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
enable_testing()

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
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra;-Wno-deprecated-gpu-targets;-lineinfo>")

option(GPURAND_SANITIZE "Build host code with AddressSanitizer and UBSan" OFF)
if(GPURAND_SANITIZE)
  foreach(flag -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>${flag}")
    add_link_options(${flag})
  endforeach()
endif()

# With this, .cu files go through the practice GPU's compiler, and programs link its runtime.
option(COURSE_PRACTICE_GPU "Build for the practice GPU, which runs kernels on the CPU" OFF)
set(COURSE_CURAND CUDA::curand)
if(COURSE_PRACTICE_GPU)
  set(PRACTICE_TOOLS "${CMAKE_BINARY_DIR}/practice_gpu.json")
  set(CMAKE_CUDA_COMPILER_LAUNCHER "${Python3_EXECUTABLE}" -B
      "${COURSE_ROOT}/common/practice_gpu/compiler/translate.py" "${PRACTICE_TOOLS}")
  # The build tool knows nothing of that compiler's files, so a change in them must change a flag.
  foreach(part declarations launches libraries source translate two_sides)
    set(file "${COURSE_ROOT}/common/practice_gpu/compiler/${part}.py")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(MD5 "${file}" part_digest)
    string(MD5 compiler_digest "${compiler_digest}${part_digest}")
  endforeach()
  add_compile_definitions($<$<COMPILE_LANGUAGE:CUDA>:PRACTICE_COMPILER=${compiler_digest}>)
  set(CMAKE_CUDA_RUNTIME_LIBRARY None)
  set(GPURAND_CUDA_RUNTIME practice_gpu)
  set(COURSE_CURAND "") # the runtime has cuRAND's calls too
  set(GPURAND_INSTALL OFF)
  add_subdirectory("${COURSE_ROOT}/common/practice_gpu" "${CMAKE_BINARY_DIR}/practice_gpu")
endif()

# A test that runs kernels is in both builds. Where the practice GPU's copy runs in place of the
# card's, the label leaves the card's out. The copies' names differ, since one CTest run has both.
if(COURSE_PRACTICE_GPU)
  set(COURSE_TEST_SUFFIX " (practice)")
  set(COURSE_KERNEL_LABEL on_practice_gpu)
else()
  set(COURSE_TEST_SUFFIX "")
  set(COURSE_KERNEL_LABEL on_card)
endif()

# Nothing that is installed holds the practice GPU.
function(course_install target)
  if(NOT COURSE_PRACTICE_GPU)
    install(TARGETS ${target})
  endif()
endfunction()

# course_tests(<target> SOURCES <file>... LINK <library>...)
# A doctest program, each of whose cases is one CTest test.
function(course_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE course_test_main ${arg_LINK})
  # Optimising a test takes longer than running it. What it links stays optimised.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Og>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
  string(REGEX REPLACE "_test$" "" subject ${target})
  doctest_discover_tests(${target} TEST_PREFIX "${subject}: " TEST_SUFFIX "${COURSE_TEST_SUFFIX}"
                         PROPERTIES SKIP_RETURN_CODE 77 LABELS ${COURSE_KERNEL_LABEL})
endfunction()

# course_python_tests(<name> <file> [<argument>...] [BUILDS card|practice...] [LABELS <label>...]
#                     [ENVIRONMENT <setting>...])
# A unittest file as one CTest test, by default of the card's build alone. It finds the build through
# the environment. unittest succeeds even where it has skipped cases or found none, so its summary
# decides those two outcomes.
function(course_python_tests name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "BUILDS;LABELS;ENVIRONMENT")
  set(build card)
  if(COURSE_PRACTICE_GPU)
    set(build practice)
  endif()
  if(NOT arg_BUILDS)
    set(arg_BUILDS card)
  endif()
  if(NOT build IN_LIST arg_BUILDS)
    return()
  elseif(practice IN_LIST arg_BUILDS)
    list(APPEND arg_LABELS ${COURSE_KERNEL_LABEL})
  endif()
  string(APPEND name "${COURSE_TEST_SUFFIX}")
  cmake_path(ABSOLUTE_PATH file)
  add_test(NAME "${name}" COMMAND "${Python3_EXECUTABLE}" -B "${file}" ${arg_UNPARSED_ARGUMENTS})
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_home)
  cmake_path(GET cuda_home PARENT_PATH cuda_home)
  set(environment "COURSE_BUILD=${CMAKE_BINARY_DIR}" "COURSE_CXX=${CMAKE_CXX_COMPILER}"
                  "COURSE_NVCC=${CMAKE_CUDA_COMPILER}" "COURSE_CUDA_HOME=${cuda_home}"
                  "COURSE_GPU=${build}" ${arg_ENVIRONMENT})
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}"
    LABELS "${arg_LABELS}" SKIP_REGULAR_EXPRESSION "\nOK \\(skipped="
    FAIL_REGULAR_EXPRESSION "\nRan 0 tests")
endfunction()

# course_lesson(STEPS <file>... [LINK <library>...] [TESTS <file>...])
# In folder NAME, makes the library NAME_steps, the program NAME from main.cpp, and NAME_test
# from test.cpp and any further TESTS.
function(course_lesson)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "STEPS;LINK;TESTS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)

  add_library(${name}_steps STATIC ${arg_STEPS})
  target_include_directories(${name}_steps PUBLIC .)
  target_link_libraries(${name}_steps PUBLIC course_cuda_check ${arg_LINK})

  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_steps course_common)
  course_install(${name})

  course_tests(${name}_test SOURCES test.cpp ${arg_TESTS} LINK ${name}_steps)
  course_exercises()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/exercises.cmake")
add_subdirectory("${COURSE_ROOT}/common" "${CMAKE_BINARY_DIR}/common")
