// What a caller may do around a step: use several CUDA streams, and leave an error behind.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <thread>

#include "testing/testing.hpp"

namespace course {

// CUDA remembers this failure until someone calls cudaGetLastError().
inline void fail_an_allocation() {
  void* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, std::size_t{1} << 50) == cudaErrorMemoryAllocation);
}

// Delays a CUDA stream, so that work in another overtakes it unless something orders the two.
// The practice GPU sees such a race without any delay.
inline void hold_up(cudaStream_t cuda_stream) {
  if (practice::active) return;
  const auto sleep = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); };
  CUDA_CHECK(cudaLaunchHostFunc(cuda_stream, sleep, nullptr));
}

// Do calls in different CUDA streams give what they give in one? make() returns equal steps, and
// call(step, out, cuda_stream) writes n values.
template <class T = float, class Make, class Call>
Verdict keeps_order_of_calls(std::size_t n, Make make, Call call) {
  constexpr std::size_t calls = 6;
  auto in_one = make(), in_several = make();
  const GuardedBuffer<T> expected(Memory::gpu, calls * n), seen(Memory::gpu, calls * n);
  for (std::size_t i = 0; i < calls; ++i) call(in_one, expected.data() + i * n, nullptr);
  CUDA_CHECK(cudaDeviceSynchronize());

  std::size_t done = 0;
  const auto call_in = [&](cudaStream_t cuda_stream, bool late) {
    if (late) hold_up(cuda_stream);
    call(in_several, seen.data() + done++ * n, cuda_stream);
  };
  const CudaStream first, second;
  call_in(first, true);
  call_in(second, false);
  call_in(nullptr, true);
  call_in(first, false);
  call_in(CudaStream(), true);  // destroyed while its work is pending
  call_in(nullptr, false);
  CUDA_CHECK(cudaDeviceSynchronize());
  return equal_values(seen.values(), expected.values());
}

// The same for fill(out, n, cuda_stream).
template <class Make>
Verdict keeps_order_of_fills(std::size_t n, Make make) {
  return keeps_order_of_calls(n, make, [n](auto& step, float* out, cudaStream_t cuda_stream) {
    step.fill(out, n, cuda_stream);
  });
}

}  // namespace course
