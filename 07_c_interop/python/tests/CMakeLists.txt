course_tests(07_python_test SOURCES card_choice_test.cpp)

# Lays the package out in python/ of the build folder, and runs pytest on it.
set(COURSE_PYTHON "${Python3_EXECUTABLE}" CACHE FILEPATH
    "The Python, with NumPy, pytest and nanobind, for which the package is built")
execute_process(COMMAND "${COURSE_PYTHON}" "${COURSE_ROOT}/common/tools/can_test_package.py"
                RESULT_VARIABLE is_unfit OUTPUT_QUIET ERROR_QUIET)
if(GPURAND_SANITIZE) # Python would have to be started with the sanitizer's library
  return()
elseif(is_unfit)
  add_test(NAME "07_python:the package" COMMAND "${CMAKE_COMMAND}" -E echo
           "This needs Python 3.10 with its headers, NumPy, pytest and nanobind.")
  set_tests_properties("07_python:the package" PROPERTIES SKIP_REGULAR_EXPRESSION "needs")
  return()
endif()

set(Python_EXECUTABLE "${COURSE_PYTHON}")
add_subdirectory(.. module)

set(package "${CMAKE_BINARY_DIR}/python/gpurand")
set_target_properties(gpurand_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}")
file(MAKE_DIRECTORY "${package}")
gpurand_glob(sources ../gpurand *.py *.pyi py.typed)
foreach(source ${sources} "${CMAKE_CURRENT_SOURCE_DIR}/../gpurand/_kinds"
               "${COURSE_ROOT}/06_philox_stateless/include")
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK "${source}" "${package}/${name}" SYMBOLIC)
endforeach()

# package_tests(<name> <labels> <argument of pytest>...)
function(package_tests name labels)
  add_test(NAME "07_python:${name}" COMMAND "${COURSE_PYTHON}" -B -m pytest ${ARGN}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set(environment "PYTHONPATH=${CMAKE_BINARY_DIR}/python" "COURSE_NVCC=${CMAKE_CUDA_COMPILER}"
                  "COURSE_LIBRARY=$<TARGET_FILE:gpurand_c>")
  set_tests_properties("07_python:${name}" PROPERTIES
    SKIP_RETURN_CODE 77 LABELS "${labels}" ENVIRONMENT "${environment}")
endfunction()

package_tests("the methods, on NumPy arrays" ""
              test_methods.py test_choice.py test_arrays.py test_sources.py)
package_tests("copies of a generator in other processes" slow test_processes.py)
package_tests("the laws and Sobol points are SciPy's" "" test_laws.py)
package_tests("PyTorch's tensors and dropout" slow -m "not gpu" test_tensors.py test_dropout.py)
package_tests("PyTorch's transforms" slow -m "not gpu" test_transforms.py)
package_tests("GPU: PyTorch's transforms" slow -m gpu test_transforms.py)
package_tests("GPU: PyTorch's tensors" slow -m gpu test_tensors.py)
package_tests("GPU: PyTorch's dropout" slow -m gpu test_dropout.py)
package_tests("GPU: CuPy's arrays and kernels" slow test_cupy.py)
# Each of these builds the library again, and needs the package index.
package_tests("pip installs it with CUDA" "slow;heavy" test_install.py -k with_cuda)
package_tests("pip installs it from git with no toolkit" "slow;heavy" test_install.py -k no_toolkit)
