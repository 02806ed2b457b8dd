# Sends .cu files through the practice GPU's compiler, and links programs with its runtime.
set(PRACTICE_TOOLS "${CMAKE_BINARY_DIR}/practice_gpu.json")
set(CMAKE_CUDA_COMPILER_LAUNCHER "${Python3_EXECUTABLE}" -B
    "${COURSE_ROOT}/common/practice_gpu/compiler/translate.py" "${PRACTICE_TOOLS}")
# The build tool knows nothing of that compiler's files, so a change in them must change a flag.
foreach(part declarations launches libraries source translate two_sides)
  set(file "${COURSE_ROOT}/common/practice_gpu/compiler/${part}.py")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(MD5 "${file}" part_digest)
  string(MD5 compiler_digest "${compiler_digest}${part_digest}")
endforeach()
add_compile_definitions($<$<COMPILE_LANGUAGE:CUDA>:PRACTICE_COMPILER=${compiler_digest}>)

set(CMAKE_CUDA_RUNTIME_LIBRARY None)
set(COURSE_CUDA_RUNTIME practice_gpu)
set(COURSE_CURAND "") # the runtime has cuRAND's calls too
# The same for a library that is built with a lesson. Nothing that is installed holds the stand-in.
set(GPURAND_CUDA_RUNTIME practice_gpu)
set(GPURAND_INSTALL OFF)
add_subdirectory("${COURSE_ROOT}/common/practice_gpu" "${CMAKE_BINARY_DIR}/practice_gpu")
