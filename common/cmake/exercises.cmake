# Builds the exercises in the current lesson's exercises/ folder.
function(course_exercises)
endfunction()
