course_tests(06_curand_device_test SOURCES beside_test.cpp calls.cpp kernel_test.cu states_test.cpp
             LINK gpurand::curand 06_nvidias_device_calls)
set_source_files_properties(kernel_test.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)
# The header that the other tests share was compiled with NVIDIA's curand.h.
set_target_properties(06_curand_device_test PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

add_library(06_nvidias_device_calls OBJECT calls.cpp)
target_link_libraries(06_nvidias_device_calls PRIVATE CUDA::toolkit)

course_python_tests("06_curand_device: the headers take what real programs do" test_programs.py
                    LABELS slow)
