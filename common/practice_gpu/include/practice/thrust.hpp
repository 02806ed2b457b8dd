// Thrust runs on its OpenMP system, with the pragmas ignored. This makes that system act as the
// CUDA one: it has its policies, and its calls take their turn in a CUDA stream.
#pragma once

#include <thrust/system/omp/detail/execution_policy.h>

#include <type_traits>

#include "thrust_call.hpp"

namespace practice {

struct StreamPolicy : thrust::system::omp::execution_policy<StreamPolicy> {
  constexpr explicit StreamPolicy(bool host_waits, cudaStream_t queue = nullptr)
      : waits(host_waits), cuda_stream(queue) {}
  constexpr StreamPolicy on(cudaStream_t queue) const { return StreamPolicy(waits, queue); }

  bool waits;
  cudaStream_t cuda_stream;
};

template <class Policy>
struct IsOnDevice<
    Policy,
    std::enable_if_t<std::is_base_of_v<thrust::system::omp::execution_policy<Policy>, Policy>>>
    : std::true_type {};

}  // namespace practice

THRUST_NAMESPACE_BEGIN
namespace cuda {
inline constexpr practice::StreamPolicy par(true), par_nosync(false);
}
THRUST_NAMESPACE_END
