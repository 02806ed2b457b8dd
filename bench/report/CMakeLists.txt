# As in ./course: a distribution's matplotlib is often seen by the distribution's Python alone.
# The choice holds for this folder's tests only.
function(has_matplotlib result python)
  execute_process(COMMAND "${python}" -c "import matplotlib"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(python_with_charts python3 PATHS /usr/bin VALIDATOR has_matplotlib NO_CACHE)
if(python_with_charts)
  set(Python3_EXECUTABLE "${python_with_charts}")
endif()

course_python_tests("report:results files open with the same numbers" tests/results_test.py)
course_python_tests("report:recommendations follow the figures" tests/advice_test.py)
course_python_tests("report:the page shows any run, or refuses it by name" tests/report_test.py)
course_python_tests("report:the seeding pictures are the dump's words" tests/seeding_test.py)
course_python_tests("report:frameworks are checked before they are timed" tests/frameworks_test.py)
course_python_tests("docs:tables are filled from recorded runs" tests/docs_test.py Updating)
course_python_tests("docs:tables and the headline chart are fresh" tests/docs_test.py Recorded)
