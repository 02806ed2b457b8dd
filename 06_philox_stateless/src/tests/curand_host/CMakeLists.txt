course_tests(06_curand_host_test SOURCES gpu_test.cpp pseudo_random_test.cpp sobol_test.cpp
             LINK gpurand::curand)
course_tests(06_curand_beside_test BUILDS card SOURCES beside_test.cpp
             LINK gpurand::curand ${COURSE_CURAND})

# The header that the other tests share was compiled with NVIDIA's curand.h.
foreach(program 06_curand_host_test 06_curand_beside_test)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endif()
endforeach()

course_test("06_curand_host: with the cards hidden, only a host generator can be made"
            COMMAND 06_curand_host_test "--test-case=*can be made only where*"
            ENVIRONMENT CUDA_VISIBLE_DEVICES= NEEDS 06_curand_host_test)
