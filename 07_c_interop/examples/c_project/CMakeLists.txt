cmake_minimum_required(VERSION 3.25)
project(words LANGUAGES C)
find_package(gpurand 1 REQUIRED)

add_executable(words ../words.c)
target_link_libraries(words PRIVATE gpurand::c)

add_executable(words_static ../words.c)
target_link_libraries(words_static PRIVATE gpurand::c_static)
