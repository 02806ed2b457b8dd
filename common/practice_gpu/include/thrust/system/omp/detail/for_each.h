// Thrust builds transform, generate and their like on for_each. Here it is a launch, with a thread
// for each element.
#pragma once

#include <device_launch_parameters.h>
#include <thrust/detail/function.h>
#include <thrust/system/omp/detail/pragma_omp.h>  // older versions count on getting it from here

#include <practice/thrust.hpp>

THRUST_NAMESPACE_BEGIN
namespace system::omp::detail {

template <class Policy, class Iterator, class Size, class Function>
Iterator for_each_n(execution_policy<Policy>& /*policy*/, Iterator first, Size n, Function f) {
  if (n <= 0) return first;
  using Wrapped = thrust::detail::wrapped_function<Function, void>;  // unwraps device references
  const auto thread = [first, n, f]() __attribute__((flatten)) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < static_cast<std::size_t>(n)) Wrapped{f}(*(first + i));
  };
  if (!practice::launch_for_thrust(n, &thread, sizeof thread,
                                   practice::run_thread<decltype(thread)>)) {
    for (Size i = 0; i < n; ++i) Wrapped{f}(*(first + i));
  }
  return first + n;
}

template <class Policy, class Iterator, class Function>
Iterator for_each(execution_policy<Policy>& policy, Iterator first, Iterator last, Function f) {
  return detail::for_each_n(policy, first, last - first, f);
}

}  // namespace system::omp::detail
THRUST_NAMESPACE_END
