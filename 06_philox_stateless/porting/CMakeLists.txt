# The programs of docs/coming-from-curand.md.
course_tests(06_porting_test SOURCES test.cpp)
target_compile_definitions(06_porting_test PRIVATE "PROGRAMS=\"${CMAKE_BINARY_DIR}/tests\"")

foreach(file IN ITEMS with_curand.cu ported.cu stateless.cu on_cpu.cpp)
  cmake_path(GET file STEM name)
  add_executable(walk_${name} ${file})
  target_link_libraries(walk_${name} PRIVATE gpurand::philox)
  if(NOT name STREQUAL "on_cpu")
    target_link_libraries(walk_${name} PRIVATE course_cuda_check)
  endif()
  set_target_properties(walk_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
  add_dependencies(06_porting_test walk_${name})
endforeach()
