// The codes of error.hpp, and their words. Kernels need these alone, and so do without <string>,
// whose names could clash with those of a program that says `using namespace std`.
#pragma once

#include "portability.hpp"

namespace gpurand {

// The numbers are those of gpurand_status in the C interface.
enum class errc {
  ok = 0,
  null_pointer = 1,
  misaligned_pointer = 2,
  overlapping_arrays = 3,
  bad_interval = 4,
  bad_normal = 5,
  bad_probability = 6,
  bad_bound = 7,
  index_overflow = 8,
  bad_owner = 9,
  out_of_streams = 10,
  bad_target = 11,
  no_gpu = 12,
  host_memory = 13,
  cuda_failure = 14,
  other_gpu = 15,
  out_of_memory = 16,
  bad_scale = 17,
  bad_poisson = 18,
  bad_weights = 19,
  bad_table = 20,
  bad_permutation = 21,
  bad_sobol = 22,
  bad_truncated_normal = 23,
  bad_gamma = 24,
  bad_beta = 25,
  bad_binomial = 26,
  bad_parameter = 27,  // for any distribution that states its own `limits`
};

GPURAND_INLINE constexpr const char* describe(errc code) {
  switch (code) {
    case errc::ok:
      return "success";
    case errc::null_pointer:
      return "a pointer is null";
    case errc::misaligned_pointer:
      return "a pointer is not aligned to its element type";
    case errc::overlapping_arrays:
      return "input and output overlap without being the same array";
    case errc::bad_interval:
      return "an interval needs low < high and a finite width";
    case errc::bad_normal:
      return "a normal needs a finite mean and a finite deviation of 0 or more";
    case errc::bad_probability:
      return "a probability must lie between 0 and 1";
    case errc::bad_bound:
      return "a bound must lie between 1 and 2^32 - 1";
    case errc::index_overflow:
      return "index + n exceeds 2^64, or n exceeds the address space";
    case errc::bad_owner:
      return "an owner must be below 2^20";
    case errc::out_of_streams:
      return "a generator gives from one stream to as many as its owner has left";
    case errc::bad_target:
      return "the target is neither the CPU nor a GPU";
    case errc::no_gpu:
      return "there is no usable GPU or NVIDIA driver";
    case errc::host_memory:
      return "the GPU target was given plain host memory";
    case errc::cuda_failure:
      return "CUDA could not launch the kernel";
    case errc::other_gpu:
      return "the memory is on another GPU, which the current one cannot reach";
    case errc::out_of_memory:
      return "out of memory";
    case errc::bad_scale:
      return "a scale must be finite and 0 or more";
    case errc::bad_poisson:
      return "a Poisson's mean must lie between 0 and 4 * 10^9";
    case errc::bad_weights:
      return "a choice needs 1 to 2^31 finite weights, none below 0 and not all 0";
    case errc::bad_table:
      return "the size is not that of the table";
    case errc::bad_permutation:
      return "a permutation needs index + n <= size <= 2^63, or 2^32 for 32-bit output";
    case errc::bad_sobol:
      return "Sobol points need 1 to 21,201 dimensions, known options, and index + n <= 2^32";
    case errc::bad_truncated_normal:
      return "a truncated normal needs low < high and a deviation above 0; its mean and deviation "
             "may reach 1e30 as floats and 1e290 as doubles; in 16 bits, a finite value of the "
             "type must lie between its bounds";
    case errc::bad_gamma:
      return "a gamma needs a shape and a scale that are finite and 0 or more";
    case errc::bad_beta:
      return "a beta needs two shapes that are finite and above 0";
    case errc::bad_binomial:
      return "a binomial needs 0 to 4 * 10^9 trials, and a probability between 0 and 1";
    case errc::bad_parameter:
      return "a parameter is out of range";
  }
  return "unknown status";
}

}  // namespace gpurand
