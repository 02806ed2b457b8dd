# How a test is registered. All three functions take these options:
#
#   QUICK                    it is part of a plain ./course test, and of the target quick_tests
#   BUILDS card|practice...  the builds that have it
#   NEEDS <target>...        what ./course test builds for it
#   TOOLS <tool>...          what ./course test gets for it; common/tools/test.sh has the list
#   LABELS <label>...
#
# The options become labels, which CTest can list before anything is built.
enable_testing()
add_custom_target(quick_tests)
set(COURSE_PYTHON "${Python3_EXECUTABLE}" CACHE FILEPATH "The Python that runs the tests")

# One run of CTest may hold the tests of both builds, so their names differ.
if(COURSE_PRACTICE_GPU)
  set(COURSE_GPU practice)
  set(COURSE_TEST_SUFFIX " (practice)")
else()
  set(COURSE_GPU card)
  set(COURSE_TEST_SUFFIX "")
endif()

# Sets `labels` from the caller's options, or leaves the caller if this build lacks the test.
macro(course_label_test)
  if(NOT COURSE_GPU IN_LIST arg_BUILDS)
    return()
  endif()
  set(labels ${arg_NEEDS})
  list(TRANSFORM labels PREPEND "build_${COURSE_GPU}:")
  list(TRANSFORM arg_TOOLS PREPEND "get:")
  list(APPEND labels ${arg_TOOLS} ${arg_LABELS})
  if(arg_BUILDS STREQUAL "card;practice") # a machine needs only one of the two copies
    list(APPEND labels for_${COURSE_GPU})
  else()
    list(APPEND labels for_card for_practice)
  endif()
  if(arg_QUICK)
    list(APPEND labels quick)
    if(arg_NEEDS)
      add_dependencies(quick_tests ${arg_NEEDS})
    endif()
  endif()
endmacro()

# course_test(<name> COMMAND <word>... [ENVIRONMENT <setting>...]), by default in the card's build.
function(course_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg QUICK "" "COMMAND;ENVIRONMENT;BUILDS;NEEDS;TOOLS;LABELS")
  if(NOT arg_BUILDS)
    set(arg_BUILDS card)
  endif()
  if(arg_NEEDS AND NOT COURSE_PRACTICE_GPU)
    list(APPEND arg_NEEDS gpurand_probe) # by which a test of a program asks whether there is a card
  endif()
  course_label_test()
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_home)
  cmake_path(GET cuda_home PARENT_PATH cuda_home)
  set(environment "COURSE_BUILD=${CMAKE_BINARY_DIR}" "COURSE_CXX=${CMAKE_CXX_COMPILER}"
                  "COURSE_NVCC=${CMAKE_CUDA_COMPILER}" "COURSE_CUDA_HOME=${cuda_home}"
                  "COURSE_GPU=${COURSE_GPU}" "COURSE_PYTHON=${COURSE_PYTHON}" ${arg_ENVIRONMENT})
  string(APPEND name "${COURSE_TEST_SUFFIX}")
  add_test(NAME "${name}" COMMAND ${arg_COMMAND})
  # unittest succeeds even where it has skipped cases or found none, so its summary decides.
  set_tests_properties("${name}" PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}"
    SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "\nOK \\(skipped="
    FAIL_REGULAR_EXPRESSION "\nRan 0 tests")
endfunction()

# course_python_tests(<name> <file> [<argument>...]): the same for a file of Python.
function(course_python_tests name file)
  cmake_path(ABSOLUTE_PATH file)
  course_test("${name}" COMMAND "${COURSE_PYTHON}" -B "${file}" ${ARGN})
endfunction()

# course_tests(<target> SOURCES <file>... [LINK <library>...]), by default in both builds.
# A doctest program, each of whose cases is one CTest test.
function(course_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg QUICK "" "SOURCES;LINK;BUILDS;NEEDS;TOOLS;LABELS")
  if(NOT arg_BUILDS)
    set(arg_BUILDS card practice)
  endif()
  list(APPEND arg_NEEDS ${target})
  course_label_test()

  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE course_test_main ${arg_LINK})
  target_precompile_headers(${target} REUSE_FROM course_test_header)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")

  string(REGEX REPLACE "_test$" "" subject ${target})
  file(CONFIGURE OUTPUT ${target}_cases.cmake @ONLY CONTENT [=[
set(program [[@CMAKE_BINARY_DIR@/tests/@target@]])
set(folder [[@CMAKE_CURRENT_SOURCE_DIR@]])
set(sources [[@arg_SOURCES@]])
set(subject [[@subject@]])
set(suffix [[@COURSE_TEST_SUFFIX@]])
set(labels [[@labels@]])
include([[@COURSE_ROOT@/common/cmake/test_cases.cmake]])
]=])
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
               "${CMAKE_CURRENT_BINARY_DIR}/${target}_cases.cmake")
endfunction()
