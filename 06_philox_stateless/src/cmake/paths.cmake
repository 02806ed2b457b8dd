# For a folder whose path has characters that mean something to CMake, nvcc, Ninja or Make.

# Stops if the path matches the expression. The tools' own errors would not name the cause.
function(gpurand_refuse_in_path path expression)
  if(path MATCHES "${expression}")
    string(SUBSTRING "${CMAKE_MATCH_0}" 0 1 character)
    # A message that starts with a space is not broken into lines.
    message(FATAL_ERROR " The build tools cannot work with the character ${character} in "
                        "'${path}'. Move or rename the folder.")
  endif()
endfunction()

# gpurand_glob(<result> <folder> <pattern>...)
# file(GLOB) would take a folder such as "course [2026]" for a pattern too, and find nothing.
function(gpurand_glob result folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "[][*?]" "[\\0]" folder "${folder}")
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

gpurand_refuse_in_path("${CMAKE_CURRENT_LIST_DIR}" "[;\"|]")
if(CMAKE_GENERATOR MATCHES Makefiles)
  gpurand_refuse_in_path("${CMAKE_CURRENT_LIST_DIR}" ":")
endif()
