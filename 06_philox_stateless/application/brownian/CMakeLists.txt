add_library(brownian STATIC checkpoint.cpp curand_steps.cu simulation.cpp step.cu step_on_cpu.cpp)
target_link_libraries(brownian PUBLIC gpurand::philox course_common PRIVATE gpurand_back_end)

add_executable(gpurand_brownian main.cpp)
target_link_libraries(gpurand_brownian PRIVATE brownian)
course_install(gpurand_brownian)
add_dependencies(06_philox_stateless gpurand_brownian)

course_tests(06_brownian_test SOURCES test.cpp LINK brownian)
target_compile_definitions(06_brownian_test PRIVATE "BROWNIAN_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
course_python_tests("06_brownian:the program resumes and refuses" test_programs.py Checkpoints)
course_python_tests("06_brownian:GPU: the program stops there, and ends on the CPU" test_programs.py
                    Processors BUILDS card practice)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX QUIET)
if(MPI_CXX_FOUND)
  add_executable(gpurand_brownian_mpi mpi_main.cpp)
  target_link_libraries(gpurand_brownian_mpi PRIVATE brownian MPI::MPI_CXX)
  course_install(gpurand_brownian_mpi)
  add_dependencies(06_philox_stateless gpurand_brownian_mpi)

  course_python_tests("06_brownian:MPI ranks end on the same bits, or all refuse"
                      test_programs.py Ranks BUILDS card practice
                      ENVIRONMENT "MPIEXEC=${MPIEXEC_EXECUTABLE}")
endif()
