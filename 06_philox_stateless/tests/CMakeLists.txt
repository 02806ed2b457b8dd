course_tests(06_brownian_test QUICK SOURCES brownian_test.cpp LINK brownian)
target_include_directories(06_brownian_test PRIVATE ..)
set_property(SOURCE brownian_test.cpp PROPERTY
             COMPILE_DEFINITIONS "BROWNIAN_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

course_python_tests("06_brownian: the program resumes and refuses" test_brownian_programs.py
                    Checkpoints BUILDS card practice NEEDS gpurand_brownian)
course_python_tests("06_brownian: GPU: the program stops there, and ends on the CPU"
                    test_brownian_programs.py Processors BUILDS card practice NEEDS gpurand_brownian)
if(TARGET gpurand_brownian_mpi)
  course_python_tests("06_brownian: MPI ranks end on the same bits, or all refuse"
                      test_brownian_programs.py Ranks ENVIRONMENT "MPIEXEC=${MPIEXEC_EXECUTABLE}"
                      BUILDS card practice NEEDS gpurand_brownian gpurand_brownian_mpi)
endif()

if(TARGET gpurand_shards_mpi)
  add_executable(whole_array whole_array.cpp)
  target_link_libraries(whole_array PRIVATE gpurand::fill)
  set_target_properties(whole_array PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
  course_python_tests("06_rows: MPI ranks write the same array for any split" test_shards_program.py
                      ENVIRONMENT "MPIEXEC=${MPIEXEC_EXECUTABLE}"
                      BUILDS card practice NEEDS gpurand_shards_mpi whole_array)
endif()

course_python_tests("docs: 06_philox_stateless: the standard's Philox gives our words"
                    "${COURSE_ROOT}/common/tools/pages/test_lesson_page.py" 06_philox_stateless
                    Page.test_standard_philox BUILDS card practice NEEDS 06_philox_stateless
                    LABELS slow)
