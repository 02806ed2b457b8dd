# The subroutine for Fortran arrays that goes with each fill of gpurand.h. For gpurand_normal_f32 it
# is gpurand_fill_normal_f32, which is also part of the generic gpurand_fill_normal.

# These fills are unsigned in C, and take numbers that Fortran's 32-bit integers can't mean or hold.
set(gpurand_signed_check_of_gpurand_below_u32 "if (bound < 0) status = GPURAND_BAD_BOUND")
set(gpurand_signed_check_of_gpurand_binomial_u32 "call require_trials(trials, on, status)")
set(gpurand_signed_check_of_gpurand_poisson_u32 "call require_32_bit_mean(mean, on, status)")
set(gpurand_signed_check_of_gpurand_permutation_u32
    "if (size - 1 > huge(out)) status = GPURAND_NEEDS_64_BITS")

# Adds one C argument to the caller's `names`, `dummies`, `checks` and `passed`.
function(gpurand_fortran_fill_argument argument)
  gpurand_fortran_argument("${argument}")
  set(dummy "${type}, intent(in) :: ${name}")
  set(value ${name})
  set(check "")
  if(name STREQUAL "table_size")
    list(APPEND passed "size_of(table)")
    return(PROPAGATE passed)
  elseif(name STREQUAL "dimensions")
    set(check "call require_points(table, dimensions, n, status)")
  elseif(c_type STREQUAL "int")
    set(dummy "logical, intent(in) :: ${name}")
    set(value "merge(1_c_int, 0_c_int, ${name})")
  elseif(c_type MATCHES "^gpurand_param_(.*)")
    set(suffix ${CMAKE_MATCH_1})
    set(dummy "${type_of_${suffix}}, intent(in), target :: ${name}(..)")
    set(value "param_${suffix}(${name})")
    set(check "if (rank(${name}) > 0) call require_array(${name}, n, status)")
  elseif(is_pointer)
    set(dummy "${type}, intent(${intent}), target :: ${name}(..)")
    set(value "address_of(${name})")
    if(name STREQUAL "in")
      set(check "call require_array(in, n, status)")
    else()
      set(check "call require_array(${name}, size_of(${name}), status)")
    endif()
  endif()
  list(APPEND names ${name})
  list(APPEND dummies "${dummy}")
  list(APPEND checks ${check})
  list(APPEND passed "${value}")
  return(PROPAGATE names dummies checks passed)
endfunction()

function(gpurand_fortran_fill function arguments)
  foreach(part names dummies checks passed)
    set(${part} "")
  endforeach()
  list(REMOVE_ITEM arguments "size_t n" "gpurand_target on")
  foreach(argument IN LISTS arguments)
    gpurand_fortran_fill_argument("${argument}")
  endforeach()
  list(APPEND checks ${gpurand_signed_check_of_${function}})
  list(GET dummies -1 out)
  list(JOIN names ", " names)
  list(JOIN dummies "\n    " dummies)
  list(JOIN checks "\n    " checks)
  list(JOIN passed ", &\n      " passed)

  string(REPLACE gpurand_ gpurand_fill_ subroutine ${function})
  string(APPEND procedures "
  subroutine ${subroutine}(${names}, on, stat)
    ${dummies}
    type(gpurand_target), intent(in), optional :: on
    integer, intent(out), optional :: stat
    integer(c_size_t) :: n
    integer(c_int) :: status

    n = size_of(out)
    status = GPURAND_OK
    ${checks}
    if (status == GPURAND_OK) status = ${function}( &
      ${passed}, n, target_or_cpu(on))
    call report('${subroutine}', status, stat)
  end subroutine ${subroutine}
")
  string(APPEND declarations "  public :: ${subroutine}\n")

  # Fortran can't tell unsigned from signed, so the first fill of each type takes the generic name.
  # Nor does an array of 16-bit integers say which kind of float it holds.
  string(REGEX REPLACE "_[a-z0-9]+$" "" generic ${subroutine})
  if(NOT "${generic} ${out}" IN_LIST generics AND NOT function MATCHES "f16$")
    if(NOT generics MATCHES "${generic} ")
      string(APPEND declarations "  public :: ${generic}\n")
    endif()
    list(APPEND generics "${generic} ${out}")
    string(APPEND declarations "  interface ${generic}
    module procedure ${subroutine}
  end interface ${generic}
")
  endif()
  return(PROPAGATE declarations procedures generics)
endfunction()
