add_executable(bench_with_test_rows faulty_rows.cpp ../example/splitmix.cu)
target_link_libraries(bench_with_test_rows PRIVATE bench_harness gpurand::fill)
set_target_properties(bench_with_test_rows PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")

set(test_rows NEEDS bench_with_test_rows)
set(all_rows NEEDS gpurand_bench bench_with_test_rows)
set(dump NEEDS gpurand_dump)
course_python_tests("bench: results are written whole or not at all" bench_test.py Results
                    ${test_rows})
course_python_tests("bench: a wrong row fails the run" bench_test.py FaultsOnCpu ${test_rows})
course_python_tests("bench: GPU: a wrong row fails the run" bench_test.py FaultsOnGpu ${test_rows})
course_python_tests("bench: a quick run ends in a verdict" bench_test.py QuickOnCpu ${all_rows})
course_python_tests("bench: GPU: a quick run checks every method" bench_test.py QuickOnGpu
                    ${all_rows})
course_python_tests("dump: words, packing and endings" dump_test.py ${dump})
course_python_tests("quality: verdicts come from dieharder's text" quality_test.py Verdicts ${dump})
course_python_tests("quality: Philox passes dieharder and the control fails" quality_test.py Battery
                    ${dump} TOOLS dieharder)
