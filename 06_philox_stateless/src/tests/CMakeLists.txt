gpurand_glob(own_tests distributions *.cpp)
list(TRANSFORM own_tests REPLACE ".*/" distributions/)
course_tests(06_library_test QUICK
  SOURCES ${own_tests} cpu_test.cpp fill_test.cpp float16_test.cpp float_mode_test.cpp
          golden_test.cpp kernel_test.cu long_long_test.cpp memory_test.cpp per_element_test.cpp
          subjects.cpp words_test.cpp
  LINK gpurand::fill OpenMP::OpenMP_CXX)
target_include_directories(06_library_test PRIVATE ..)
course_python_tests("06_library: the compiler points out misuse" test_misuse.py LABELS slow)
set_source_files_properties(kernel_test.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

# This one must have no OpenMP of its own, and some linkers would keep the practice GPU's.
course_tests(06_threads_test QUICK SOURCES threads_test.cpp LINK gpurand::fill)
target_link_options(06_threads_test PRIVATE LINKER:--as-needed)
target_include_directories(06_threads_test PRIVATE ..)

course_tests(06_shortcuts_test SOURCES shortcuts_test.cu standard_test.cpp LINK gpurand::fill)
target_include_directories(06_shortcuts_test PRIVATE ..)

course_tests(06_quick_engine_test QUICK SOURCES math_test.cpp quick_engine_test.cpp
             LINK gpurand::philox)
course_tests(06_quick_kernel_test SOURCES quick_kernel_test.cu LINK gpurand::philox)
set_source_files_properties(quick_kernel_test.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

course_tests(06_tables_test QUICK
  SOURCES tables/alias_table_test.cpp tables/permutation_test.cpp tables/sobol_test.cpp
          tables/weights_test.cpp
  LINK gpurand::fill)
target_include_directories(06_tables_test PRIVATE ..)
course_tests(06_sobol_test SOURCES tables/sobol_cursor_test.cu tables/sobol_dimensions_test.cpp
             LINK gpurand::fill ${COURSE_CURAND})

course_tests(06_rows_test SOURCES rows_test.cpp shard_test.cpp LINK gpurand::fill)

add_subdirectory(curand_device)
add_subdirectory(curand_host)
add_subdirectory(laws)
if(COURSE_PRACTICE_GPU) # the rest tests compilers, or takes a card's speed
  return()
endif()

# The practice GPU is always there, so only this build can show what happens with no GPU at all.
course_test("06_library: with the cards hidden, a fill of nothing succeeds"
            COMMAND 06_library_test "--test-case=*even without a GPU"
            ENVIRONMENT CUDA_VISIBLE_DEVICES= NEEDS 06_library_test)

add_executable(print_bits print_bits.cpp)
target_link_libraries(print_bits PRIVATE gpurand::fill gpurand_back_end)
set_target_properties(print_bits PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
function(same_bits title case)
  foreach(line IN LISTS ARGN)
    separate_arguments(arguments UNIX_COMMAND "${line}")
    course_python_tests("06_library: ${title} ${line}" test_compilers.py ${case} ${arguments}
                        LABELS slow NEEDS print_bits)
  endforeach()
endfunction()
same_bits("the same bits from" sources
  "g++ -O0" "g++ -O3 -march=native" "clang++ -O3 -march=native -ffp-contract=fast"
  "aarch64-linux-gnu-g++ -O3 -static")
same_bits("the same bits for a caller built by" $<TARGET_FILE:gpurand_fill>
  "g++ -O3 -march=native -ffast-math" "clang++ -O2 -ffast-math" "clang++-22 -O2 -ffast-math"
  "clang++ -O3 -march=native -ffast-math -fno-finite-math-only"
  "clang++-22 -O2 -funsafe-math-optimizations")

# Takes minutes on a small machine, so it is a program and not a test.
add_executable(gpurand_sweep sweep.cu sweep_main.cpp sweep_math.cpp sweep_normal.cpp)
target_link_libraries(gpurand_sweep PRIVATE gpurand_back_end course_common OpenMP::OpenMP_CXX)

add_subdirectory(builds)
