# The practice GPU's runtime, which takes the place of CUDA's and of cuRAND. It is a shared library,
# so that its copies of the standard templates stay apart from a program's watched ones.
find_program(PRACTICE_ADDR2LINE NAMES "${CMAKE_ADDR2LINE}" addr2line REQUIRED)

add_library(practice_settings INTERFACE)
target_include_directories(practice_settings INTERFACE include ..)
target_include_directories(practice_settings SYSTEM INTERFACE ${COURSE_TOOLKIT_INCLUDES})
target_compile_definitions(practice_settings INTERFACE COURSE_PRACTICE_GPU
  PRACTICE_COURSE="${COURSE_ROOT}" PRACTICE_ADDR2LINE="${PRACTICE_ADDR2LINE}"
  PRACTICE_CURAND="${CUDA_curand_LIBRARY}")
# AddressSanitizer can't follow a switch of stacks.
target_compile_options(practice_settings INTERFACE
  -O2 -fPIC -fno-semantic-interposition -fno-sanitize=address)

add_library(practice_per_thread OBJECT runtime/cuda_queued.cpp)
target_link_libraries(practice_per_thread PRIVATE practice_settings)
target_compile_definitions(practice_per_thread PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)

set(kernels block compiler_hooks counts draws ending fiber launch lines memory now races warps watch
            writers)
set(calls cuda_device cuda_memory cuda_objects cuda_queued curand findings functions mistakes order
          picture thrust)
add_library(practice_gpu SHARED ../checks/format.cpp $<TARGET_OBJECTS:practice_per_thread>)
# Each group is compiled as one file. That is quicker, and lets g++ inline the path of an access.
set_target_properties(practice_gpu PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(group kernels calls)
  list(TRANSFORM ${group} REPLACE ".+" "runtime/\\0.cpp")
  target_sources(practice_gpu PRIVATE ${${group}})
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_link_libraries(practice_gpu PRIVATE practice_settings ${CMAKE_DL_LIBS} pthread)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/runtime/exports.map")
target_link_options(practice_gpu PRIVATE LINKER:-Bsymbolic-functions
                    -Xlinker "--version-script=${exports}")
set_target_properties(practice_gpu PROPERTIES LINK_DEPENDS "${exports}")
# The linker's own list of inputs splits a path at a space, and then every command links again.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

# What a program needs. runtime/compiler_hooks.cpp has the functions that these calls go to.
set(wrapped memcpy memmove memset fread fwrite malloc free _Znwm _Znam _ZdlPv _ZdlPvm _ZdaPv _ZdaPvm
            __cxa_allocate_exception)
list(TRANSFORM wrapped PREPEND "-Wl,--wrap=")
target_link_options(practice_gpu INTERFACE ${wrapped})
target_link_libraries(practice_gpu INTERFACE ${OpenMP_CXX_LIBRARIES})
target_include_directories(practice_gpu SYSTEM INTERFACE ${COURSE_TOOLKIT_INCLUDES})
target_compile_definitions(practice_gpu INTERFACE COURSE_PRACTICE_GPU)

set(link ${wrapped} "$<TARGET_FILE:practice_gpu>" -Xlinker "-rpath=$<TARGET_FILE_DIR:practice_gpu>"
         ${OpenMP_CXX_LIBRARIES})
list(JOIN link "\", \"" link)
list(JOIN COURSE_TOOLKIT_INCLUDES "\", \"" toolkit_includes)
file(GENERATE OUTPUT "${PRACTICE_TOOLS}" CONTENT "{
  \"cxx\": \"${CMAKE_CXX_COMPILER}\",
  \"cxx_version\": \"${CMAKE_CXX_COMPILER_VERSION}\",
  \"nvcc\": \"${CMAKE_CUDA_COMPILER}\",
  \"toolkit_includes\": [\"${toolkit_includes}\"],
  \"link\": [\"${link}\"]
}
")
