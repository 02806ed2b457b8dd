add_executable(gpurand_probe probe.cu)

course_python_tests("doctor: each fault is told apart and has its fix" doctor_test.py
                    NEEDS gpurand_probe)
