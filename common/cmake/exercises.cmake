# Builds the exercises. common/exercises/README.md says how they work and how to add one.

# One line an exercise, for check.py: its name, its stages (or 0), its route and its folder.
file(WRITE "${CMAKE_BINARY_DIR}/exercises/index.tsv" "")
add_custom_target(exercise_starters)
add_custom_target(exercise_answers)

# course_exercise(<name> [LAB <stages> | CAPSTONE <stages> | EXTRA] [DEFINE <macro>]
#                 [LINK <library>...])
# Labs and extras stand beside the main path, as does all of a lesson that sets OPTIONAL_LESSON.
# Compiles check.cpp once, and links it with solution.cu into a test and with exercise.cu into a
# program that only check.py builds. It alone builds the answers of other_answers.txt, too.
function(course_exercise name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXTRA "LAB;CAPSTONE;DEFINE" LINK)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  set(programs "${CMAKE_BINARY_DIR}/exercises")
  set(generated "${programs}/${name}")
  set(route main)
  if(arg_LAB)
    set(route lab)
  elseif(arg_EXTRA)
    set(route extra)
  elseif(OPTIONAL_LESSON)
    set(route lesson)
  endif()
  set(stages 0)
  set(about_lab "")
  set(tools "")
  if(arg_LAB OR arg_CAPSTONE)
    set(stages ${arg_LAB}${arg_CAPSTONE})
    set(tools charts) # only these draw unasked
    set(about_lab ", ${stages}, course::finale, \"${folder}/grading/picture.py\"")
  endif()
  file(APPEND "${programs}/index.tsv" "${name}\t${stages}\t${route}\t${folder}\n")

  file(RELATIVE_PATH readme "${COURSE_ROOT}" "${folder}/README.md")
  file(CONFIGURE OUTPUT "${generated}/about.cpp" @ONLY CONTENT [[
#include "about.hpp"
const course::About course::about{"@name@", "@readme@"@about_lab@};
]])
  add_library(${name}_check OBJECT "${folder}/grading/check.cpp" "${generated}/about.cpp")
  target_link_libraries(${name}_check PUBLIC course_checker ${arg_LINK})
  target_include_directories(${name}_check PUBLIC "${folder}")
  # -O1 halves the compile time, and is quick enough. -g1 lets a finding name a line of check.cpp.
  target_compile_options(${name}_check PRIVATE -O1 -g1)

  set(exercise_file "${folder}/exercise.cu")
  set(solution_file "${folder}/grading/solution.cu")
  set(answers_file "${folder}/grading/other_answers.txt")
  set(parts exercise solution)
  if(EXISTS "${answers_file}")
    list(APPEND parts answers)
  endif()
  foreach(part IN LISTS parts)
    set(source "${generated}/${part}.cu")
    if(part STREQUAL answers)
      set(combine "${COURSE_ROOT}/common/exercises/other_answers.py")
      add_custom_command(OUTPUT "${source}" VERBATIM
        COMMAND "${Python3_EXECUTABLE}" -B "${combine}" "${folder}" "${source}"
        DEPENDS "${combine}" "${answers_file}" "${solution_file}")
    else()
      # Compiled through an #include, so that the course configures even with exercise.cu deleted.
      file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT "#include \"${${part}_file}\"\n")
    endif()
    add_executable(${name}_${part} "${source}")
    target_link_libraries(${name}_${part} PRIVATE ${name}_check)
    set_target_properties(${name}_${part} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${programs}")
    target_compile_definitions(${name}_${part} PRIVATE ${arg_DEFINE})
    # The practice GPU takes these two for granted, and a card must accept the same answers.
    target_compile_options(${name}_${part} PRIVATE --extended-lambda --expt-relaxed-constexpr)
  endforeach()

  set_target_properties(${name}_exercise PROPERTIES EXCLUDE_FROM_ALL ON
                        COMPILE_WARNING_AS_ERROR OFF) # a skeleton leaves things unused
  # g++ would let a thread call host code. With this, the practice GPU asks nvcc about the file too.
  target_compile_options(${name}_exercise PRIVATE --Werror=cross-execution-space-call)
  add_dependencies(exercise_starters ${name}_exercise)
  if(TARGET ${name}_answers)
    set_target_properties(${name}_answers PROPERTIES EXCLUDE_FROM_ALL ON)
    target_compile_options(${name}_answers PRIVATE -w) # wrong answers leave things unused
    add_dependencies(exercise_answers ${name}_answers)
  endif()

  set(test "exercises: the solution of ${name} passes")
  course_test("${test}" COMMAND ${name}_solution
              BUILDS card practice NEEDS ${name}_solution TOOLS ${tools})
  if(stages) # grading survives a picture.py that goes wrong, but this test must not
    set_tests_properties("${test}${COURSE_TEST_SUFFIX}" PROPERTIES FAIL_REGULAR_EXPRESSION "in draw\n")
  endif()
endfunction()
