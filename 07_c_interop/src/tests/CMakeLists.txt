# The static library shares the test's CUDA runtime, and so its record of the last error.
course_tests(07_library_test QUICK
  SOURCES dropout_test.cpp graph_test.cpp interface_test.cpp param_test.cpp per_thread_caller.cpp
          per_thread_test.cpp tables_test.cpp
  LINK gpurand::c_static gpurand::philox)
course_tests(07_spent_test SOURCES spent_test.cpp LINK gpurand::c_static gpurand::philox)

set(shared_library $<TARGET_FILE:gpurand_c>)
course_python_tests("07_library: the programs take their options" test_programs.py
                    Programs ${shared_library} BUILDS card practice NEEDS gpurand_c 07_c_interop)

course_python_tests("07_library: GPU: the Fortran module" fortran/test_module.py
                    "${CMAKE_CURRENT_BINARY_DIR}/../fortran/gpurand.f90" ${shared_library}
                    $<TARGET_FILE:${GPURAND_CUDA_RUNTIME}>
                    BUILDS card practice NEEDS gpurand_c LABELS slow)

if(COURSE_PRACTICE_GPU) # the rest tests the library as it is shipped
  return()
endif()

# The practice GPU is always there, so only this build can show what happens with no GPU at all.
course_test("07_library: with the cards hidden, a call says that there is no GPU"
            COMMAND 07_library_test "--test-case=*says that there is no GPU"
            ENVIRONMENT CUDA_VISIBLE_DEVICES= NEEDS 07_library_test)
course_test("07_c_interop: with the cards hidden, a pool's set-up gives CUDA's code"
            COMMAND 07_c_interop_test "--test-case=*the code that CUDA gives*"
            ENVIRONMENT CUDA_VISIBLE_DEVICES= NEEDS 07_c_interop_test)

add_executable(unload unload.c)
target_include_directories(unload PRIVATE ../../include)
target_link_libraries(unload PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(unload PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
# CUDA's runtime does not free its records of the kernels when it is unloaded, and LeakSanitizer
# cannot be told to overlook just those, because their code is gone by the time it looks.
course_test("07_library: the shared library can be unloaded after a fill"
            COMMAND unload ${shared_library}
            ENVIRONMENT OMP_NUM_THREADS=2 ASAN_OPTIONS=detect_leaks=0 NEEDS unload gpurand_c)

course_python_tests("07_library: the C program and the shared library, as shipped" test_programs.py
                    Shipped ${shared_library} NEEDS gpurand_c gpurand_layer)
course_python_tests("07_library: GPU: the PyTorch example" test_programs.py
                    Torch ${shared_library} NEEDS gpurand_c)
course_python_tests("07_library: Sobol points equal SciPy's" test_scipy.py ${shared_library}
                    NEEDS gpurand_c TOOLS scipy LABELS slow)

if(CMAKE_SOURCE_DIR STREQUAL COURSE_ROOT) # it installs the whole course
  course_python_tests("07_library: installed, and used from outside" test_install.py
                      NEEDS all TOOLS pkg-config LABELS slow)
  course_python_tests("07_library: installed, it stands in for cuRAND" test_stand_in.py
                      NEEDS gpurand_fill TOOLS pkg-config LABELS slow)
endif()

# The first two of these build the library again.
foreach(case NoToolkit CudaParent Settings)
  course_python_tests("07_library: builds anywhere: ${case}" test_builds_anywhere.py ${case}
                      TOOLS pkg-config LABELS slow)
endforeach()
