course_tests(07_python_test SOURCES card_choice_test.cpp BUILDS card)

# Lays the package out in python/ of the build folder. Without nanobind, its tests fail.
execute_process(COMMAND "${COURSE_PYTHON}" -c "import nanobind" RESULT_VARIABLE lacks_nanobind
                ERROR_QUIET)
if(NOT lacks_nanobind AND NOT GPURAND_SANITIZE) # Python would have to be started with that library
  set(Python_EXECUTABLE "${COURSE_PYTHON}")
  add_subdirectory(.. module)

  set(package "${CMAKE_BINARY_DIR}/python/gpurand")
  set_target_properties(gpurand_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}")
  file(MAKE_DIRECTORY "${package}")
  gpurand_glob(sources ../src/gpurand *.py *.pyi py.typed)
  foreach(source ${sources} "${CMAKE_CURRENT_SOURCE_DIR}/../src/gpurand/_kinds"
                 "${COURSE_ROOT}/06_philox_stateless/include")
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK "${source}" "${package}/${name}" SYMBOLIC)
  endforeach()
endif()

# package_tests(<name> <argument of pytest>...)
function(package_tests name)
  course_test("07_python: ${name}" COMMAND "${COURSE_PYTHON}" -B -m pytest ${ARGN}
    ENVIRONMENT "PYTHONPATH=${CMAKE_BINARY_DIR}/python" "COURSE_LIBRARY=$<TARGET_FILE:gpurand_c>"
    NEEDS gpurand_python gpurand_c TOOLS package LABELS slow)
  set_property(TEST "07_python: ${name}" PROPERTY WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

package_tests("the methods, on NumPy arrays"
              test_methods.py test_choice.py test_arrays.py test_sources.py test_parts.py)
package_tests("copies of a generator in other processes" test_processes.py)
package_tests("the laws and Sobol points are SciPy's" test_laws.py)
package_tests("SciPy, pandas and scikit-learn take its NumPy generator" test_others.py)
package_tests("PyTorch's tensors and dropout" -m "not gpu" test_tensors.py test_dropout.py)
package_tests("PyTorch's transforms" -m "not gpu" test_transforms.py)
package_tests("DTensors in several processes" -m "not gpu" test_distributed.py)
package_tests("GPU: DTensors in several processes" -m gpu test_distributed.py)
package_tests("GPU: PyTorch's transforms" -m gpu test_transforms.py)
package_tests("GPU: PyTorch's tensors" -m gpu test_tensors.py)
package_tests("GPU: PyTorch's dropout" -m gpu test_dropout.py)
package_tests("GPU: CuPy's arrays and kernels" test_cupy.py)
# Each of these builds the library again, and needs the package index.
package_tests("pip installs it with CUDA" test_install.py -k with_cuda)
package_tests("pip installs it from git with no toolkit" test_install.py -k no_toolkit)
