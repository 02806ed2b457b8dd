course_python_tests("report: results files open with the same numbers" tests/results_test.py)
course_python_tests("report: the verdict follows the figures" tests/advice_test.py TOOLS charts)
course_python_tests("report: the page shows any run, or refuses it by name" tests/report_test.py
                    NEEDS gpurand_bench TOOLS charts)
course_python_tests("report: the seeding pictures are the dump's words" tests/seeding_test.py
                    NEEDS gpurand_dump TOOLS charts)
course_python_tests("report: frameworks are checked before they are timed" tests/frameworks_test.py
                    Refusals Timing OnOneCore TOOLS charts)
course_python_tests("report: PyTorch is checked before it is timed" tests/frameworks_test.py
                    PyTorchOnTheCpu)
course_python_tests("docs: tables are filled from recorded runs" tests/docs_test.py Updating
                    TOOLS charts)
course_python_tests("docs: tables and the headline chart are fresh" tests/docs_test.py Recorded
                    TOOLS charts)
