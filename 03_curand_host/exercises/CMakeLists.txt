# The linker sends each wrapped call through check.cpp, which watches it.
course_exercise(generator_per_call RUNS_ON cpu LINK ${COURSE_CURAND}
  -Wl,--wrap=curandCreateGeneratorHost
  -Wl,--wrap=curandSetPseudoRandomGeneratorSeed
  -Wl,--wrap=curandSetGeneratorOffset
  -Wl,--wrap=curandDestroyGenerator)
course_exercise(odd_one_out RUNS_ON cpu LINK ${COURSE_CURAND} -Wl,--wrap=curandGenerateNormal)
course_exercise(read_too_early RUNS_ON gpu LINK ${COURSE_CURAND})
course_exercise(second_cuda_stream RUNS_ON cpu LINK course_cuda_model)
course_exercise(missing_point RUNS_ON cpu)
course_exercise(lost_skew RUNS_ON cpu)
course_exercise(lab_honest_error_bar RUNS_ON cpu LAB 6 LINK ${COURSE_CURAND})
