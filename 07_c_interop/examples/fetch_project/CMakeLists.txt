cmake_minimum_required(VERSION 3.25)
project(words LANGUAGES C)

include(FetchContent)
FetchContent_Declare(gpurand GIT_REPOSITORY "${GPURAND_URL}" GIT_TAG main)
FetchContent_MakeAvailable(gpurand)

add_executable(words ../words.c)
target_link_libraries(words PRIVATE gpurand::c)
