course_exercise(philox_round RUNS_ON either LINK gpurand::philox)
course_exercise(log_of_zero RUNS_ON either LINK gpurand::philox)
course_exercise(other_card RUNS_ON gpu LINK gpurand::philox)
