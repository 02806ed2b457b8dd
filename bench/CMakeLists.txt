include(GNUInstallDirs)

add_executable(gpurand_dump dump/controls.cpp dump/main.cpp dump/methods.cpp)
target_include_directories(gpurand_dump PRIVATE ../02_thrust_counting) # for steps/minstd.hpp alone
target_link_libraries(gpurand_dump PRIVATE course_common gpurand::fill
  03_curand_host_steps 04_curand_device_steps 05_mtgp_shared_steps)
install(TARGETS gpurand_dump)

find_package(benchmark 1.6 CONFIG QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "gpurand: leaving out the benchmark, which needs Google Benchmark 1.6 or later")
  return()
endif()
# conda-forge's build may want a later libstdc++ than the compiler's, and finds one beside itself.
target_link_options(benchmark::benchmark INTERFACE LINKER:--allow-shlib-undefined)

# The program without any rows.
add_library(bench_harness STATIC
  harness/array.cu harness/fill.cpp harness/flags.cpp harness/machine.cpp
  harness/main.cpp harness/measure.cpp harness/parameters.cu harness/python.cpp
  harness/results_file.cpp harness/row.cpp harness/table.cpp)
target_include_directories(bench_harness PUBLIC harness)
target_link_libraries(bench_harness
  PUBLIC course_common PRIVATE benchmark::benchmark gpurand::fill OpenMP::OpenMP_CXX)

# Rows register themselves, so they belong to the program: a library's would never be linked.
# [rows]
add_executable(gpurand_bench
  rows/limits.cu
  rows/host_thrust.cpp
  rows/thrust_counting.cpp
  rows/thrust_shuffle.cu
  rows/curand_host.cpp
  rows/curand_device.cpp
  rows/device_fills.cu
  rows/device_poisson.cu
  rows/small_poisson.cu
  rows/mtgp_shared.cpp
  rows/philox_stateless.cpp
  rows/tables.cpp
  rows/c_interop.cpp
  rows/brownian.cpp
  rows/own_loop.cpp
  rows/pi.cu
  rows/pi_sobol.cu
  rows/price_paths.cu
  rows/curand_states.cu
)
# [/rows]
target_link_libraries(gpurand_bench PRIVATE bench_harness
  01_host_thrust_steps 02_thrust_counting_steps 03_curand_host_steps 04_curand_device_steps
  05_mtgp_shared_steps 06_philox_stateless_steps brownian 07_c_interop_steps)

# Lesson 03's generator a second time, against the stand-in for cuRAND. This copy gets another
# namespace, or the linker would take the two for one.
set(steps ../03_curand_host/steps)
add_library(bench_stand_in_host OBJECT rows/stand_in_host.cpp ${steps}/1_kept_generator.cpp
  ${steps}/3_kinds.cpp ${steps}/4_distributions.cpp ${steps}/large_poisson.cu)
target_include_directories(bench_stand_in_host PRIVATE ../03_curand_host)
target_compile_definitions(bench_stand_in_host PRIVATE curand_host=stand_in_host)
target_link_libraries(bench_stand_in_host PRIVATE gpurand::curand bench_harness)
target_link_libraries(gpurand_bench PRIVATE bench_stand_in_host)

# The same for the rows of cuRAND's states. nvcc tells two unnamed namespaces of one file apart only
# by its own process's number, so this copy gets another name too.
add_library(bench_stand_in_device OBJECT rows/curand_states.cu)
target_compile_definitions(bench_stand_in_device PRIVATE curand_states=stand_in_states)
target_link_libraries(bench_stand_in_device PRIVATE gpurand::curand bench_harness
  04_curand_device_steps)
target_link_libraries(gpurand_bench PRIVATE bench_stand_in_device)
set_source_files_properties(rows/own_loop.cpp PROPERTIES COMPILE_OPTIONS -fno-openmp)

install(TARGETS gpurand_bench)
install(DIRECTORY report results DESTINATION "${CMAKE_INSTALL_DATADIR}/gpurand"
  REGEX "/report/(tests|(.*/)?__pycache__)$" EXCLUDE)
file(RELATIVE_PATH installed_report "${CMAKE_INSTALL_FULL_BINDIR}"
  "${CMAKE_INSTALL_FULL_DATADIR}/gpurand/report/make_report.py")
set_source_files_properties(harness/python.cpp PROPERTIES
  COMPILE_DEFINITIONS "BENCH_INSTALLED_REPORT=\"${installed_report}\"")

add_subdirectory(tests)
add_subdirectory(report/tests)
