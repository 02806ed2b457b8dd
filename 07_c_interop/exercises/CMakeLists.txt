course_exercise(kernel_dropout LINK gpurand::philox)
course_exercise(backward_mask LINK gpurand::philox)
course_exercise(c_launcher LINK gpurand::philox)
course_exercise(rounded_to_one)
# nvcc includes CUDA's header before a file's first line, so the file's own #define comes too late.
course_exercise(two_zeros DEFINE CUDA_API_PER_THREAD_DEFAULT_STREAM=1 LINK ${COURSE_CURAND})
course_exercise(capstone CAPSTONE 5 LINK gpurand::philox)
course_python_tests("exercises: the capstone's page states its score" ../tests/capstone_page_test.py
                    BUILDS practice NEEDS capstone_solution)
