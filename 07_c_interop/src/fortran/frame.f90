! gpurand for Fortran 2018: random numbers that depend only on (seed, stream, index), with the same
! bits on the CPU and on a GPU. Compile this file with your program, and link the C library.
!
! Each function of gpurand.h is here under its own name, and that header says what it does. Each
! fill also has a subroutine, gpurand_fill_NAME, that takes Fortran arrays of any rank. An unsigned
! integer of C is the signed integer that has the same bits.
!
! The library's build makes gpurand.f90 from frame.f90 and gpurand.h.
module gpurand
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_f_pointer, c_float, c_int, c_int8_t, &
    c_int16_t, c_int32_t, c_int64_t, c_loc, c_null_ptr, c_ptr, c_size_t
  implicit none (type, external)
  private
  public :: gpurand_next_position, gpurand_status_text

  ! The first value of a call. The index counts elements from 0, so a shard is a slice of the whole.
  type, bind(c), public :: gpurand_position
    integer(c_int64_t) :: seed = 0, stream = 0, index = 0
  end type gpurand_position

  ! Start one as gpurand_generator(seed). It is its own checkpoint, and serves one thread at a time.
  type, bind(c), public :: gpurand_generator
    integer(c_int64_t) :: seed = 0, next_stream = 0
  end type gpurand_generator

  ! Where a call runs. Make one with gpurand_cpu, gpurand_gpu or gpurand_gpu_replayable.
  type, bind(c), public :: gpurand_target
    private
    integer(c_int) :: kind
    type(c_ptr) :: cuda_stream, device_copy
  end type gpurand_target

  ! Only Fortran knows an array's shape and lacks unsigned integers, so C has none of these.
  integer(c_int), parameter, public :: GPURAND_NOT_CONTIGUOUS = -1, GPURAND_WRONG_SIZE = -2, &
    GPURAND_NEEDS_64_BITS = -3

  interface
    type(c_ptr) function status_text_in_c(status) bind(c, name="gpurand_status_text")
      import
      implicit none (type, external)
      integer(c_int), value :: status
    end function status_text_in_c

    integer(c_size_t) function strlen(text) bind(c)
      import
      implicit none (type, external)
      type(c_ptr), value :: text
    end function strlen
  end interface

  ! [generated declarations]
contains

  function gpurand_status_text(status) result(text)
    integer(c_int), intent(in) :: status
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)

    select case (status)
    case (GPURAND_NOT_CONTIGUOUS)
      text = "an array must be contiguous, and a section with gaps is not"
    case (GPURAND_WRONG_SIZE)
      text = "the arrays' sizes do not fit together, or an array has an assumed size"
    case (GPURAND_NEEDS_64_BITS)
      text = "the values may not fit a signed 32-bit integer, so fill a 64-bit array"
    case default
      call c_f_pointer(status_text_in_c(status), letters, [strlen(status_text_in_c(status))])
      allocate (character(size(letters)) :: text)
      text = transfer(letters, text)
    end select
  end function gpurand_status_text

  ! A fresh position, for one call. It stops the program where gpurand_next would give an error.
  type(gpurand_position) function gpurand_next_position(generator) result(at)
    type(gpurand_generator), intent(inout) :: generator

    call report("gpurand_next_position", gpurand_next(generator, at))
  end function gpurand_next_position

  ! Like Fortran's own statements, a call that has no stat stops the program at an error.
  subroutine report(caller, status, stat)
    character(*), intent(in) :: caller
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(:), allocatable :: message

    if (present(stat)) then
      stat = status
    else if (status /= GPURAND_OK) then
      message = caller // ": " // gpurand_status_text(status)
      error stop message
    end if
  end subroutine report

  type(gpurand_target) function target_or_cpu(on)
    type(gpurand_target), intent(in), optional :: on

    target_or_cpu = gpurand_cpu()
    if (present(on)) target_or_cpu = on
  end function target_or_cpu

  ! It is negative for an array of assumed size.
  integer(c_size_t) function size_of(array)
    type(*), intent(in) :: array(..)

    size_of = size(array, kind=c_size_t)
  end function size_of

  ! A section with gaps is refused, since a copy of it would not outlive a fill that a GPU queues.
  subroutine require_array(array, n, status)
    type(*), intent(in) :: array(..)
    integer(c_size_t), intent(in) :: n
    integer(c_int), intent(inout) :: status

    if (size_of(array) /= n .or. n < 0) then
      status = GPURAND_WRONG_SIZE
    else if (n > 1 .and. .not. is_contiguous(array)) then
      status = GPURAND_NOT_CONTIGUOUS
    end if
  end subroutine require_array

  ! How many of a parameter's numbers the host may read: none of an array that a GPU is to read.
  integer(c_size_t) function readable(given, on, status)
    type(*), intent(in) :: given(..)
    type(gpurand_target), intent(in), optional :: on
    integer(c_int), intent(in) :: status
    type(gpurand_target) :: chosen, cpu

    chosen = target_or_cpu(on)
    cpu = gpurand_cpu()
    readable = 0
    if (status /= GPURAND_OK) return
    if (rank(given) == 0 .or. chosen%kind == cpu%kind) readable = size_of(given)
  end function readable

  subroutine require_trials(trials, on, status)
    integer(c_int32_t), intent(in), target :: trials(..)
    type(gpurand_target), intent(in), optional :: on
    integer(c_int), intent(inout) :: status
    integer(c_int32_t), pointer :: numbers(:)

    if (readable(trials, on, status) == 0) return
    call c_f_pointer(address_of(trials), numbers, [size_of(trials)])
    if (any(numbers < 0)) status = GPURAND_BAD_BINOMIAL
  end subroutine require_trials

  subroutine require_32_bit_mean(mean, on, status)
    real(c_double), intent(in), target :: mean(..)
    type(gpurand_target), intent(in), optional :: on
    integer(c_int), intent(inout) :: status
    real(c_double), parameter :: largest = 2e9_c_double  ! over 3,000 deviations below 2^31
    real(c_double), pointer :: numbers(:)

    if (readable(mean, on, status) == 0) return
    call c_f_pointer(address_of(mean), numbers, [size_of(mean)])
    if (any(numbers > largest)) status = GPURAND_NEEDS_64_BITS
  end subroutine require_32_bit_mean

  ! Turns n from a number of values into a number of Sobol points.
  subroutine require_points(table, dimensions, n, status)
    integer(c_int32_t), intent(in) :: table(..)
    integer(c_int), intent(in) :: dimensions
    integer(c_size_t), intent(inout) :: n
    integer(c_int), intent(inout) :: status

    if (dimensions < 1 .or. dimensions > GPURAND_SOBOL_MAX_DIMENSIONS) then
      status = GPURAND_BAD_SOBOL
    else if (mod(n, int(dimensions, c_size_t)) /= 0 .or. &
             size_of(table) < GPURAND_SOBOL_WORDS_PER_DIMENSION * dimensions) then
      status = GPURAND_WRONG_SIZE
    else
      n = n / dimensions
    end if
  end subroutine require_points

  ! c_loc may not be given an empty array.
  type(c_ptr) function address_of(array)
    type(*), intent(in), target :: array(..)

    address_of = c_null_ptr
    if (size_of(array) > 0) address_of = c_loc(array)
  end function address_of

  ! [generated procedures]
end module gpurand
