course_python_tests("docs: quotations are fresh and links lead somewhere" test_pages.py)

foreach(lesson IN LISTS COURSE_LESSONS)
  set(page test_lesson_page.py ${lesson})
  course_python_tests("docs: ${lesson}: the first program builds and prints as shown"
                      ${page} Page.test_first_program NEEDS gpurand_c_static LABELS slow)
  if(NOT EXISTS "${COURSE_ROOT}/${lesson}/first.cpp") # which needs no GPU of either kind
    course_python_tests("docs: ${lesson}: the first program runs without a card"
                        ${page} Page.test_first_program_in_practice
                        BUILDS practice NEEDS ${lesson} LABELS slow)
  endif()
  course_python_tests("docs: ${lesson}: the steps compile with the bare lines"
                      ${page} Page.test_bare_lines LABELS slow)
  course_python_tests("docs: ${lesson}: the program prints what is shown"
                      ${page} Page.test_output QUICK BUILDS card practice NEEDS ${lesson})
  course_python_tests("docs: ${lesson}: the application draws its picture"
                      ${page} Page.test_picture BUILDS card practice NEEDS ${lesson} TOOLS charts)
endforeach()

course_python_tests("docs: the slides render, and the notebook gets the course"
                    "${COURSE_ROOT}/docs/workshop/test_material.py" TOOLS pandoc)
