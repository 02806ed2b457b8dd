# The static library shares the test's CUDA runtime, and so its record of the last error.
course_tests(07_library_test SOURCES dropout_test.cpp graph_test.cpp interface_test.cpp
             LINK gpurand::c_static gpurand::philox)

course_python_tests("07_library:the programs and the shared library" test_programs.py
                    Programs $<TARGET_FILE:gpurand_c>)
course_python_tests("07_library:GPU: the PyTorch example" test_programs.py
                    Torch $<TARGET_FILE:gpurand_c>)

if(CMAKE_SOURCE_DIR STREQUAL COURSE_ROOT) # only the whole course installs as a package
  foreach(route Installed Fetched)
    course_python_tests("07_library:${route} from outside the checkout" test_install.py ${route})
    set_tests_properties("07_library:${route} from outside the checkout" PROPERTIES LABELS slow)
  endforeach()
endif()
