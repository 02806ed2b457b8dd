course_exercise(kernel_block_sum LINK ${COURSE_CURAND})
course_exercise(kernel_shuffle_sum LINK ${COURSE_CURAND})
# The linker sends each wrapped call through check.cpp, which watches it.
course_exercise(generator_per_call LINK ${COURSE_CURAND}
  -Wl,--wrap=curandCreateGeneratorHost
  -Wl,--wrap=curandSetPseudoRandomGeneratorSeed
  -Wl,--wrap=curandSetGeneratorOffset
  -Wl,--wrap=curandDestroyGenerator)
course_exercise(odd_one_out LINK ${COURSE_CURAND} -Wl,--wrap=curandGenerateNormal)
course_exercise(read_too_early LINK ${COURSE_CURAND})
course_exercise(second_cuda_stream LINK ${COURSE_CURAND})
course_exercise(missing_point)
course_exercise(lab_honest_error_bar LAB 6 LINK ${COURSE_CURAND})
course_exercise(lost_skew EXTRA)
