! Fills device memory, by its address and as an array, and holds both equal to the CPU's values.
program on_gpu
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_float, c_int, c_loc, c_null_ptr, c_ptr, &
    c_size_t, c_sizeof
  use gpurand, only: GPURAND_OK, gpurand_fill_normal, gpurand_gpu, gpurand_normal_f32, &
    gpurand_position, gpurand_status_text
  implicit none (type, external)

  interface
    integer(c_int) function cuda_malloc(address, bytes) bind(c, name="cudaMalloc")
      import
      implicit none (type, external)
      type(c_ptr), intent(out) :: address
      integer(c_size_t), value :: bytes
    end function cuda_malloc

    integer(c_int) function cuda_memcpy(to, from, bytes, direction) bind(c, name="cudaMemcpy")
      import
      implicit none (type, external)
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: direction
    end function cuda_memcpy
  end interface

  integer(c_int), parameter :: device_to_host = 2
  integer(c_size_t), parameter :: n = 1000
  type(gpurand_position) :: at = gpurand_position(seed=1, stream=2)
  real(c_float), target :: expected(n), seen(n)
  real(c_float), pointer :: on_card(:, :)
  type(c_ptr) :: address
  integer(c_int) :: status

  if (cuda_malloc(address, c_sizeof(seen)) /= 0) error stop "cudaMalloc"

  ! [address]
  status = gpurand_normal_f32(at, 0.0, 1.0, address, n, gpurand_gpu(c_null_ptr))
  if (status /= GPURAND_OK) error stop gpurand_status_text(status)
  ! [/address]
  call compare

  at%stream = 3
  ! [array]
  call c_f_pointer(address, on_card, [10, 100])
  call gpurand_fill_normal(at, 0.0, 1.0, on_card, on=gpurand_gpu(c_null_ptr))
  ! [/array]
  call compare

contains

  subroutine compare
    if (cuda_memcpy(c_loc(seen), address, c_sizeof(seen), device_to_host) /= 0) error stop "copy"
    call gpurand_fill_normal(at, 0.0, 1.0, expected)
    if (any(transfer(seen, [0]) /= transfer(expected, [0]))) error stop "the values differ"
  end subroutine compare

end program on_gpu
