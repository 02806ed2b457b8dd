# Programs written against release 1.0. Never edit them to follow a change: if one stops working,
# so do the programs of the library's users.
cmake_minimum_required(VERSION 3.25)
project(release_1_0 LANGUAGES C CXX)
find_package(gpurand 1.0 REQUIRED)

foreach(library c c_static)
  add_executable(with_${library} c_interface.c)
  target_link_libraries(with_${library} PRIVATE gpurand::${library})
  set_target_properties(with_${library} PROPERTIES C_STANDARD 99)
endforeach()

add_executable(with_philox headers.cpp)
target_link_libraries(with_philox PRIVATE gpurand::philox)

add_executable(with_fill fills.cpp)
target_link_libraries(with_fill PRIVATE gpurand::fill)
