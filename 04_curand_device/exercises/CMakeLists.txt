course_exercise(same_mask_twice RUNS_ON either)
course_exercise(shifted_runs RUNS_ON either)
course_exercise(silent_launch RUNS_ON gpu)
course_exercise(grid_stride_pool RUNS_ON gpu)
