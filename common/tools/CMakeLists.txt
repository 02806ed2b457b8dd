course_python_tests("course: each command builds and runs the right thing" tests/commands_test.py)
course_python_tests("course: set-up gets what is missing and no more" tests/setup_test.py)
course_python_tests("course: lint checks what changed" tests/lint_test.py)
course_python_tests("course: output to a full disk is an error" tests/full_disk_test.py NEEDS all)
course_python_tests("course: an odd path works, or its character is named" tests/paths_test.py)

foreach(name IN LISTS COURSE_LESSONS)
  course_python_tests("${name}: the program handles bad and edge input"
                      tests/lesson_input_test.py ${name} QUICK BUILDS card practice NEEDS ${name})
endforeach()

course_python_tests("site: links resolve, nothing comes from outside, and search finds a lesson"
                    site/test_site.py WholeCourse TOOLS site LABELS slow)
course_python_tests("site: pages look as on GitHub, and --out loses nothing"
                    site/test_site.py TinyCourse TOOLS site LABELS slow)
