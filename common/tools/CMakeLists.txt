course_python_tests("course: each command builds and runs the right thing" tests/commands_test.py)
course_python_tests("course: set-up gets what is missing and no more" tests/setup_test.py)
course_python_tests("course: lint checks what changed" tests/lint_test.py)
course_python_tests("course: an odd path works, or its character is named" tests/paths_test.py)

course_python_tests("site: links resolve, the search hides answers, and --out loses nothing"
                    site/test_site.py TOOLS mkdocs pandoc LABELS slow)

course_python_tests("course: a lesson refuses bad options" tests/lesson_input_test.py
                    01_host_thrust Options QUICK BUILDS card practice NEEDS 01_host_thrust)
foreach(name IN LISTS COURSE_LESSONS)
  set(input tests/lesson_input_test.py ${name})
  course_python_tests("${name}: the program takes no values, and refuses too many"
                      ${input} Sizes.test_none_and_too_many BUILDS card practice NEEDS ${name})
  course_python_tests("${name}: each step runs alone"
                      ${input} Steps BUILDS card practice NEEDS ${name})
  course_python_tests("${name}: the program takes a single value"
                      ${input} Sizes.test_one BUILDS card practice NEEDS ${name})
endforeach()
