cmake_minimum_required(VERSION 3.25)
project(gpurand VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Stateless random numbers, the same on CPU and GPU")

include(common/cmake/course.cmake)
file(GLOB lessons CONFIGURE_DEPENDS 0?_*/CMakeLists.txt bench/CMakeLists.txt)
foreach(lesson IN LISTS lessons)
  cmake_path(GET lesson PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
