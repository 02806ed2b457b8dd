set(Python3_EXECUTABLE "${COURSE_CHART_PYTHON}") # for this folder's tests only

course_python_tests("report:results files open with the same numbers" tests/results_test.py)
course_python_tests("report:the verdict follows the figures" tests/advice_test.py)
course_python_tests("report:the page shows any run, or refuses it by name" tests/report_test.py)
course_python_tests("report:the seeding pictures are the dump's words" tests/seeding_test.py)
course_python_tests("report:frameworks are checked before they are timed" tests/frameworks_test.py
                    Refusals Timing OnOneCore)
block()
  if(COURSE_PYTHON) # the likeliest one to have PyTorch
    set(Python3_EXECUTABLE "${COURSE_PYTHON}")
  endif()
  course_python_tests("report:PyTorch is checked before it is timed" tests/frameworks_test.py
                      PyTorchOnTheCpu)
endblock()
course_python_tests("docs:tables are filled from recorded runs" tests/docs_test.py Updating)
course_python_tests("docs:tables and the headline chart are fresh" tests/docs_test.py Recorded)
