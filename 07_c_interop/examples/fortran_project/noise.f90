program noise
  use, intrinsic :: iso_fortran_env, only: real64
  use gpurand, only: gpurand_fill_normal, gpurand_generator, gpurand_next_position
  implicit none (type, external)
  type(gpurand_generator) :: generator
  real(real64) :: field(16, 16, 16)

  generator = gpurand_generator(seed=42)
  call gpurand_fill_normal(gpurand_next_position(generator), 0.0_real64, 1.0_real64, field)
  print "(3f10.6)", field(1:3, 1, 1)
end program noise
