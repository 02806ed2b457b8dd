add_library(law_draws MODULE draws.cpp)
target_link_libraries(law_draws PRIVATE gpurand::fill course_cuda_check)
set_target_properties(law_draws PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")

# Not among the quick tests, which check the laws more roughly and pin the values that fit them.
set(options BUILDS card practice NEEDS law_draws TOOLS scipy LABELS slow)
course_python_tests("06_library: every distribution fits its exact law" test_laws.py cpu ${options})
course_python_tests("06_library: GPU: every distribution fits its exact law" test_laws.py gpu
                    ${options})
