course_tests(practice_gpu_test SOURCES language_test.cu libraries_test.cu LINK ${COURSE_CURAND})
course_tests(practice_counts_test SOURCES counts_test.cu BUILDS practice)
if(COURSE_PRACTICE_GPU)
  add_library(practice_headers OBJECT ../include/all_headers.cpp)
  target_link_libraries(practice_headers PRIVATE practice_settings)
endif()

# On a card, compute-sanitizer gives its own opinion of these.
string(REGEX REPLACE "[][*?]" "[\\0]" here "${CMAKE_CURRENT_SOURCE_DIR}") # which is no pattern
file(GLOB mistakes CONFIGURE_DEPENDS "${here}/../mistakes/*.cu")
add_custom_target(mistakes)
foreach(source IN LISTS mistakes)
  cmake_path(GET source STEM name)
  add_executable(mistake_${name} "${source}")
  add_dependencies(mistakes mistake_${name})
  target_link_libraries(mistake_${name} PRIVATE course_cuda_check ${COURSE_CURAND})
  set_target_properties(mistake_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/mistakes")
endforeach()

course_python_tests("practice_gpu: each mistake is one finding, at its line" test_mistakes.py Findings
                    BUILDS practice NEEDS mistakes)
course_python_tests("practice_gpu: GPU: compute-sanitizer agrees" test_mistakes.py Sanitizer
                    NEEDS mistakes LABELS slow)
foreach(case IN ITEMS Runs Refuses Ends Shows)
  course_python_tests("practice_gpu: try: ${case}" test_try.py ${case}
                      BUILDS practice NEEDS practice_gpu TOOLS charts LABELS slow)
endforeach()
