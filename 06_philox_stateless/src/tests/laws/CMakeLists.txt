add_library(law_draws MODULE draws.cpp)
target_link_libraries(law_draws PRIVATE gpurand::fill course_cuda_check)
set_target_properties(law_draws PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")

function(has_scipy result python)
  execute_process(COMMAND "${python}" -c "import scipy" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(scipy_python python3 VALIDATOR has_scipy PATHS /usr/bin NO_CACHE)
if(scipy_python)
  set(Python3_EXECUTABLE "${scipy_python}") # for this folder alone
endif()

course_python_tests("06_library:every distribution fits its exact law" test_laws.py cpu LABELS slow)
course_python_tests("06_library:GPU: every distribution fits its exact law" test_laws.py gpu
                    BUILDS card practice LABELS slow)
