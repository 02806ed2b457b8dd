course_exercise(backward_mask RUNS_ON cpu LINK gpurand::philox)
course_exercise(c_launcher RUNS_ON gpu LINK gpurand::philox)
