// A null CUDA stream means what it means to the file that names it.
#include <algorithm>

#include "gpurand/fill.hpp"
#include "per_thread_caller.hpp"
#include "targets.hpp"

using namespace course;

TEST_CASE("files with either default CUDA stream keep their own when linked together") {
  const TargetMakers ours{gpurand::gpu, gpurand::gpu_replayable, gpurand_gpu,
                          gpurand_gpu_replayable};
  const TargetMakers theirs = per_thread_makers();
  CHECK((ours.gpu != theirs.gpu));
  CHECK(!ours.gpu(nullptr).per_thread);
  CHECK(!ours.gpu_replayable(nullptr, nullptr).per_thread);
  CHECK(theirs.gpu(nullptr).per_thread);
  CHECK(theirs.gpu_replayable(nullptr, nullptr).per_thread);
  CHECK(ours.c_gpu(nullptr).cuda_stream == nullptr);
  CHECK(theirs.c_gpu(nullptr).cuda_stream == cudaStreamPerThread);
  CHECK(theirs.c_gpu_replayable(nullptr, nullptr).cuda_stream == cudaStreamPerThread);
  CHECK(theirs.c_gpu(cudaStreamLegacy).cuda_stream == cudaStreamLegacy);
}

// A capture takes the work of one CUDA stream alone, so this needs no race to show a fault.
TEST_CASE("GPU: a per-thread caller's fills go to its thread's default CUDA stream") {
  constexpr std::size_t n = 1000;
  const TargetMakers theirs = per_thread_makers();
  const DeviceArray<gpurand::generator> generator(std::vector<gpurand::generator>{{7, 0}});
  const auto* c_generator = reinterpret_cast<const gpurand_generator*>(generator.data());
  const GuardedBuffer<std::uint32_t> out(Memory::gpu, 4 * n);
  const CudaGraph graph(cudaStreamPerThread, [&] {
    gpurand::fill({7, 0, 0}, gpurand::bits32(), out.data(), n, theirs.gpu(nullptr));
    gpurand::fill({0, 0, n}, gpurand::bits32(), out.data() + n, n,
                  theirs.gpu_replayable(nullptr, generator.data()));
    REQUIRE_OK(gpurand_bits_u32({7, 0, 2 * n}, out.data() + 2 * n, n, theirs.c_gpu(nullptr)));
    REQUIRE_OK(gpurand_bits_u32({0, 0, 3 * n}, out.data() + 3 * n, n,
                                theirs.c_gpu_replayable(nullptr, c_generator)));
  });
  const auto before = out.values();
  CHECK(std::all_of(before.begin(), before.end(), course::detail::is_poison<std::uint32_t>));
  graph.launch(cudaStreamPerThread);

  std::vector<std::uint32_t> expected(4 * n);
  REQUIRE_OK(gpurand_bits_u32({7, 0, 0}, expected.data(), 4 * n, gpurand_cpu()));
  CHECK_PASSES(equal_values(out.values(), expected));
}
