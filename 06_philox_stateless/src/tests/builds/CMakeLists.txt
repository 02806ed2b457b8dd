course_python_tests("06_library: NVRTC compiles every header for kernels" test_nvrtc.py Compiles
                    LABELS slow)
course_python_tests("06_library: GPU: a kernel from NVRTC gives the CPU's bits" test_nvrtc.py Runs
                    LABELS slow NEEDS gpurand_probe)
course_python_tests("06_library: the headers compile beside other people's" test_neighbours.py
                    LABELS slow)
course_python_tests("06_library: HIP compiles every draw for an AMD card" test_hip.py LABELS slow)
course_python_tests("06_library: clang's CUDA mode compiles every draw"
                    test_clang_and_offload.py ClangCuda.test_compiles LABELS slow)
course_python_tests("06_library: GPU: a kernel from clang gives the CPU's bits"
                    test_clang_and_offload.py ClangCuda.test_on_a_card LABELS slow)
course_python_tests("06_library: OpenMP offload compiles every draw, and falls back to the CPU"
                    test_clang_and_offload.py Offload.test_on_the_cpu LABELS slow)
course_python_tests("06_library: GPU: OpenMP offload gives the CPU's bits"
                    test_clang_and_offload.py Offload.test_on_a_card LABELS slow)
course_python_tests("06_library: without -mfma, a loop finds the instruction itself" test_fma.py
                    LABELS slow)
course_python_tests("06_library: Hopper's PTX is exact on later cards" test_later_cards.py
                    LABELS slow)
