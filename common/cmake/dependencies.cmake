# The course's libraries: the installed ones where there are any, else a release tag.
include(FetchContent)
set(FETCHCONTENT_UPDATES_DISCONNECTED ON) # once fetched, configuring needs no network
set(from_conda "$ENV{XDG_CACHE_HOME}/gpurand/headers" "$ENV{HOME}/.cache/gpurand/headers")

FetchContent_Declare(CLI11 SYSTEM GIT_SHALLOW ON
  GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git GIT_TAG v2.5.0
  FIND_PACKAGE_ARGS 2.1 CONFIG PATHS ${from_conda})
FetchContent_Declare(doctest SYSTEM GIT_SHALLOW ON
  GIT_REPOSITORY https://github.com/doctest/doctest.git GIT_TAG v2.4.12
  FIND_PACKAGE_ARGS 2.4.8 CONFIG PATHS ${from_conda})
FetchContent_Declare(benchmark SYSTEM GIT_SHALLOW ON
  GIT_REPOSITORY https://github.com/google/benchmark.git GIT_TAG v1.9.4
  FIND_PACKAGE_ARGS 1.6 CONFIG)

set(DOCTEST_NO_INSTALL ON CACHE INTERNAL "")
set(DOCTEST_WITH_MAIN_IN_STATIC_LIB OFF CACHE INTERNAL "")
set(BENCHMARK_ENABLE_TESTING OFF CACHE INTERNAL "")
set(BENCHMARK_ENABLE_INSTALL OFF CACHE INTERNAL "")
set(BENCHMARK_ENABLE_WERROR OFF CACHE INTERNAL "")
FetchContent_MakeAvailable(CLI11 doctest)

if(doctest_SOURCE_DIR)
  include("${doctest_SOURCE_DIR}/scripts/cmake/doctest.cmake")
else()
  include("${doctest_DIR}/doctest.cmake")
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)

# As in ./course: a distribution's matplotlib is often seen by the distribution's Python alone.
function(has_matplotlib result python)
  execute_process(COMMAND "${python}" -c "import matplotlib"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(COURSE_CHART_PYTHON python3 VALIDATOR has_matplotlib NO_CACHE
  PATHS /usr/bin "$ENV{XDG_CACHE_HOME}/gpurand/charts/bin" "$ENV{HOME}/.cache/gpurand/charts/bin")
if(COURSE_CHART_PYTHON)
  file(TOUCH "${CMAKE_BINARY_DIR}/draws-pictures") # for ./course run --picture
else()
  file(REMOVE "${CMAKE_BINARY_DIR}/draws-pictures")
  set(COURSE_CHART_PYTHON "${Python3_EXECUTABLE}")
endif()
