# The programs of docs/coming-from-curand.md.
course_tests(06_porting_test SOURCES test.cpp LINK gpurand::fill)
target_compile_definitions(06_porting_test PRIVATE "PROGRAMS=\"${CMAKE_BINARY_DIR}/tests\"")

function(walk_program name file)
  add_executable(walk_${name} ${file})
  target_link_libraries(walk_${name} PRIVATE ${ARGN})
  set_target_properties(walk_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
  add_dependencies(06_porting_test walk_${name})
endfunction()

walk_program(with_curand with_curand.cu course_cuda_check)
walk_program(stand_in with_curand.cu gpurand::curand course_cuda_check)
walk_program(ported ported.cu gpurand::philox course_cuda_check)
walk_program(stateless stateless.cu gpurand::philox course_cuda_check)
walk_program(on_cpu on_cpu.cpp gpurand::philox)
