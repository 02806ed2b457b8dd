# gpurand_fortran_module(<result> <gpurand.h>) gives the text of the Fortran module: frame.f90, with
# what this file makes of the header. The compiler holds that header to the list of distributions,
# and only the header has the names of their parameters. It needs no Fortran compiler.
#
# Each function here appends to its caller's `declarations` and `procedures`.
include("${CMAKE_CURRENT_LIST_DIR}/types.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/fill.cmake")

function(gpurand_fortran_constant name value)
  math(EXPR value "${value}") # which may be hexadecimal
  string(APPEND declarations "  integer(c_int), parameter, public :: ${name} = ${value}\n")
  return(PROPAGATE declarations)
endfunction()

# The type gpurand_param_<suffix>, and a function that makes one from a number or an array.
function(gpurand_fortran_param suffix c_type)
  gpurand_fortran_type(type ${c_type})
  string(APPEND declarations "
  type, bind(c), public :: gpurand_param_${suffix}
    ${type} :: value = 0
    type(c_ptr) :: array = c_null_ptr
  end type gpurand_param_${suffix}
")
  string(APPEND procedures "
  type(gpurand_param_${suffix}) function param_${suffix}(given) result(param)
    ${type}, intent(in), target :: given(..)

    select rank (given)
    rank (0)
      param = gpurand_param_${suffix}(value=given)
    rank default
      param = gpurand_param_${suffix}(array=address_of(given))
    end select
  end function param_${suffix}
")
  set(type_of_${suffix} "${type}")
  return(PROPAGATE declarations procedures type_of_${suffix})
endfunction()

# A C function as it is. Beside a target, a pointer may be a GPU's, and so it is a type(c_ptr).
function(gpurand_fortran_interface c_result function arguments)
  set(names "")
  set(dummies "")
  foreach(argument IN LISTS arguments)
    gpurand_fortran_argument("${argument}")
    if(NOT is_pointer)
      set(dummy "${type}, value :: ${name}")
    elseif("${c_result};${arguments}" MATCHES gpurand_target)
      set(dummy "type(c_ptr), value :: ${name}")
    elseif(c_type MATCHES "^gpurand_")
      set(dummy "${type}, intent(${intent}) :: ${name}")
    else()
      set(dummy "${type}, intent(${intent}) :: ${name}(*)")
    endif()
    list(APPEND names ${name})
    string(APPEND dummies "      ${dummy}\n")
  endforeach()
  list(JOIN names ", " names)
  gpurand_fortran_type(result ${c_result})
  string(APPEND declarations "
  public :: ${function}
  interface
    ${result} function ${function}( &
        ${names}) bind(c)
      import
${dummies}    end function ${function}
  end interface
")
  return(PROPAGATE declarations)
endfunction()

function(gpurand_fortran_module result header)
  file(READ "${header}" text)
  string(REGEX REPLACE "/\\*([^*]|\\*[^/])*\\*/" "" text "${text}") # comments
  string(REGEX REPLACE "[ \n;]+" " " text "${text}")
  set(declarations "")
  set(procedures "")
  set(generics "")

  set(constant "(GPURAND_[A-Z0-9_]+) = ([0-9a-fx]+)")
  set(param "{ ([a-z0-9_]+) value [^}]*} gpurand_param_([a-z0-9]+)")
  set(prototype "([a-z_]+) (gpurand_[a-z0-9_]+)\\(([^)]*)\\)") # all but gpurand_status_text
  string(REGEX MATCHALL "${constant}|${param}" definitions "${text}")
  string(REGEX MATCHALL "${prototype}" prototypes "${text}")
  foreach(found IN LISTS definitions prototypes)
    if(found MATCHES "${constant}")
      gpurand_fortran_constant(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    elseif(found MATCHES "${param}")
      gpurand_fortran_param(${CMAKE_MATCH_2} ${CMAKE_MATCH_1})
    elseif(found MATCHES "${prototype}")
      set(c_result ${CMAKE_MATCH_1})
      set(function ${CMAKE_MATCH_2})
      string(REPLACE ", " ";" arguments "${CMAKE_MATCH_3}")
      list(REMOVE_ITEM arguments void)
      gpurand_fortran_interface(${c_result} ${function} "${arguments}")
      if(found MATCHES "\\(gpurand_position at, .* out, size_t n, gpurand_target on\\)")
        gpurand_fortran_fill(${function} "${arguments}")
      endif()
    endif()
  endforeach()

  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/frame.f90" module)
  string(REPLACE "  ! [generated declarations]" "${declarations}" module "${module}")
  string(REPLACE "\n  ! [generated procedures]" "${procedures}" module "${module}")
  set(${result} "${module}" PARENT_SCOPE)
endfunction()
