# gpurand::curand, which stands in for CUDA::curand. Its code lies in gpurand::fill's archive, from
# which a program takes only what it calls.
target_sources(gpurand_fill PRIVATE curand/calls.cpp curand/place.cpp curand/sobol_cpu.cpp
  curand/sobol_gpu.cu curand/sobol_tables.cpp)

add_library(gpurand_curand INTERFACE)
add_library(gpurand::curand ALIAS gpurand_curand)
foreach(folder /gpurand/curand "")
  target_include_directories(gpurand_curand INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include${folder}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}${folder}>")
endforeach()

# nvcc searches its own folder before every -isystem, and would silently take NVIDIA's headers. So
# ours must come by -I. CUDA::toolkit makes NVIDIA's a system folder, which comes after ours even
# where the program names it first.
set_target_properties(gpurand_curand PROPERTIES EXPORT_NAME curand SYSTEM OFF EXPORT_NO_SYSTEM ON)
target_link_libraries(gpurand_curand INTERFACE CUDA::toolkit $<LINK_ONLY:gpurand_fill>)

# curand_kernel.h needs C++17. CMake would stop at a feature of a language that we have enabled and
# the program's own folder has not.
target_compile_features(gpurand_curand INTERFACE
  "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>" "$<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_17>")
