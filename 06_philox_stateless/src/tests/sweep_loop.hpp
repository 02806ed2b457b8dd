// The loop over all 2^32 words, which both parts of the sweep share.
#pragma once

#include <memory>

#include "cuda_check.hpp"
#include "sweep.hpp"

// Adds up examine(first word, the GPU's values or null) over all batches.
template <class Findings, class Values, class Compute, class Examine>
Findings sweep(bool on_gpu, Compute compute_on_gpu, Examine examine) {
  const DeviceArray<Values> on_device(on_gpu ? chunk : 0);
  Values* copy = nullptr;
  if (on_gpu) CUDA_CHECK(cudaMallocHost(&copy, on_device.bytes()));
  const std::unique_ptr<void, cudaError_t (*)(void*)> pinned(copy, cudaFreeHost);

  Findings found;
  for (std::uint64_t start = 0; start < std::uint64_t{1} << 32; start += chunk) {
    const auto first = static_cast<std::uint32_t>(start);
    if (on_gpu) {
      compute_on_gpu(first, on_device.data());
      CUDA_CHECK(cudaMemcpy(copy, on_device.data(), on_device.bytes(), cudaMemcpyDeviceToHost));
    }
#pragma omp parallel for
    for (std::uint32_t i = 0; i < chunk; i += batch) {
      const Findings more = examine(first + i, on_gpu ? copy + i : nullptr);
#pragma omp critical
      found.add(more);
    }
  }
  return found;
}
