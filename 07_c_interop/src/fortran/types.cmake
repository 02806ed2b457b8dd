# How the types of gpurand.h are spelled in Fortran.

function(gpurand_fortran_type result c_type)
  if(c_type MATCHES "^(int|unsigned|gpurand_status)$")
    set(type "integer(c_int)")
  elseif(c_type MATCHES "^u?(int[0-9]+_t|size_t)$")
    set(type "integer(c_${CMAKE_MATCH_1})")
  elseif(c_type MATCHES "^(float|double)$")
    set(type "real(c_${c_type})")
  elseif(c_type MATCHES "^gpurand_(position|generator|target|param_.*)$")
    set(type "type(${c_type})")
  elseif(c_type STREQUAL "void") # which only a pointer has
    set(type "type(*)")
  else()
    message(FATAL_ERROR "gpurand.h has the type ${c_type}, which fortran/types.cmake must learn")
  endif()
  set(${result} "${type}" PARENT_SCOPE)
endfunction()

# Takes apart an argument such as "const float* in". Sets c_type, type, name, is_pointer and intent.
function(gpurand_fortran_argument argument)
  if(NOT argument MATCHES "^(const )?([a-z0-9_]+)(\\*?) ([a-z0-9_]+)$")
    message(FATAL_ERROR "fortran/types.cmake can't read the argument '${argument}' in gpurand.h")
  endif()
  set(c_type ${CMAKE_MATCH_2})
  string(COMPARE EQUAL "${CMAKE_MATCH_3}" "*" is_pointer)
  set(name ${CMAKE_MATCH_4})
  set(intent inout) # a call that fails leaves its output as it was
  if(argument MATCHES "^const ")
    set(intent in)
  endif()
  gpurand_fortran_type(type ${c_type})
  return(PROPAGATE c_type type name is_pointer intent)
endfunction()
