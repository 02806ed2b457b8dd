# CTest runs this to list a doctest program's cases. It reads their titles in the sources, so that
# `./course test -R TITLE` can find a case before its program is built.
set(filters "")
macro(add_case title ending)
  string(REPLACE "," "?" filter "${title}${ending}") # doctest would split a filter there
  string(REGEX REPLACE ": $" "" name "${subject}: ${title}")
  add_test("${name}${suffix}" "${program}" "--test-case=${filter}")
  set_tests_properties("${name}${suffix}" PROPERTIES SKIP_RETURN_CODE 77 LABELS "${labels}")
  string(APPEND filters "${filter},")
endmacro()

foreach(source ${sources})
  file(READ "${folder}/${source}" text)
  string(REGEX REPLACE "\"\n +\"" "" text "${text}") # a title that goes on in the next line
  string(REGEX MATCHALL "\nTEST_[A-Z_]+\\([\n ]*\"[^\"]+\"[,)]" cases "${text}")
  foreach(case ${cases})
    string(REGEX REPLACE "[^\"]+\"(.+)\"." "\\1" claim "${case}")
    if(case MATCHES "TEST_CASE_TEMPLATE")
      add_case("${claim}" "<*") # for all of its types
    else()
      add_case("${claim}" "")
    endif()
    if(case MATCHES "TEST_ON_BOTH")
      add_case("GPU: ${claim}" "")
    endif()
  endforeach()
endforeach()

set(name "${subject}: CTest has found every case${suffix}")
add_test("${name}" "${program}" --list-test-cases "--test-case-exclude=${filters}")
set_tests_properties("${name}" PROPERTIES PASS_REGULAR_EXPRESSION "filters: 0\n" LABELS "${labels}")
