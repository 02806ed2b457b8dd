course_python_tests("report: the page shows any run, or refuses it by name" report_test.py
                    Contents Refusals TOOLS charts)
course_python_tests("report: the verdict follows the figures" verdict_test.py)
course_python_tests("report: the seeding pictures are the dump's words" report_test.py Seeding
                    NEEDS gpurand_dump TOOLS charts)
course_python_tests("report: NumPy is checked before it is timed" frameworks_test.py OnOneCore
                    TOOLS charts)
course_python_tests("report: PyTorch is checked before it is timed" frameworks_test.py
                    PyTorchOnTheCpu)
course_python_tests("docs: tables and charts are fresh" docs_test.py TOOLS charts)
course_python_tests("report: Python's everyday calls are checked before they are timed"
                    calls_test.py ENVIRONMENT "PYTHONPATH=${CMAKE_BINARY_DIR}/python"
                    NEEDS gpurand_python TOOLS package LABELS slow)
