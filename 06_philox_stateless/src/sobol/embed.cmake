# Spells joe_kuo.bin as a list of 64-bit numbers, which table.cpp includes from the build folder.
# The assembler's .incbin would need no such step, but link-time optimisation loses its search path.
block()
  set(packed "${CMAKE_CURRENT_LIST_DIR}/joe_kuo.bin")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${packed}")
  file(READ "${packed}" digits HEX)
  string(REPEAT . 16 one_number)
  string(REGEX REPLACE ${one_number} "0x\\0,\n" numbers "${digits}")
  file(CONFIGURE OUTPUT embedded/joe_kuo.inc CONTENT "${numbers}")
endblock()
target_include_directories(gpurand_fill PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
