add_library(course_checker STATIC checker.cpp main.cpp map.cpp map_views.cpp watchdog.cpp)
target_include_directories(course_checker PUBLIC .)
target_link_libraries(course_checker PUBLIC course_common)
target_compile_definitions(course_checker PRIVATE
  COURSE_MAP_PICTURE="${CMAKE_CURRENT_SOURCE_DIR}/map_picture.py")
# The program starts in the checker, even if the answer has a main() of its own.
target_link_options(course_checker INTERFACE LINKER:--wrap=main)
if(NOT COURSE_PRACTICE_GPU)
  target_sources(course_checker PRIVATE host_indices.cpp)
endif()

course_tests(exercises_test SOURCES tests/checker_test.cpp checker.cpp)
target_include_directories(exercises_test PRIVATE .)

if(COURSE_PRACTICE_GPU)
  add_executable(misbehaving_exercise tests/misbehaving_exercise.cu)
  target_link_libraries(misbehaving_exercise PRIVATE course_checker)
  set_target_properties(misbehaving_exercise PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
endif()

course_python_tests("exercises: no fault gets past a checker" tests/test_checker.py
                    BUILDS practice NEEDS misbehaving_exercise)
course_python_tests("exercises: check.py grades and lists truly" tests/test_check.py BUILDS practice)
course_python_tests("exercises: every folder is complete" tests/test_folders.py BUILDS practice)
course_python_tests("exercises: the map shows the learner's mistake" tests/test_map.py
                    BUILDS practice NEEDS kernel_any_n_answers kernel_histogram_answers kernel_pool_answers
                    TOOLS charts)
