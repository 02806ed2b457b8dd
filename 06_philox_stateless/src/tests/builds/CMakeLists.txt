course_python_tests("06_library: NVRTC compiles every header for kernels" test_nvrtc.py Compiles
                    LABELS slow)
course_python_tests("06_library: GPU: a kernel from NVRTC gives the CPU's bits" test_nvrtc.py Runs
                    LABELS slow NEEDS gpurand_probe)
course_python_tests("06_library: the headers compile beside other people's" test_neighbours.py
                    LABELS slow)
