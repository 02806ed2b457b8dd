// The stand-in's generators on the GPU, in CUDA streams and in graphs.
#include "generator.hpp"
#include "gpurand/tables.hpp"

using course::Memory;
using Buffer = course::GuardedBuffer<std::uint32_t>;

namespace {

Words replay(const course::CudaGraph& graph, cudaStream_t cuda_stream, const Buffer& out) {
  graph.launch(cuda_stream);
  return out.values();
}

}  // namespace

TEST_CASE("GPU: a pseudo-random generator gives the host's bits") {
  for (const curandRngType_t type : {xorwow, philox}) {
    const Generator on_gpu = Generator(type, Memory::gpu).seed(5).offset(3);
    const Generator on_host = Generator(type).seed(5).offset(3);
    const auto check = [&](auto call, auto... parameters) {
      CHECK_PASSES(course::equal_values(on_gpu.next(call, 1001, parameters...),
                                        on_host.next(call, 1001, parameters...)));
    };
    for_each_call(check);
    check(curandGenerate);
    check(curandGenerateLongLong);
  }
}

TEST_CASE("GPU: a Sobol generator gives the host's bits, also where its points start again") {
  struct Request {
    unsigned dimensions;
    std::uint64_t offset;
    std::size_t points;
  };
  constexpr std::uint64_t before_a_carry = (std::uint64_t{1} << 40) - 1000;
  for (const curandRngType_t type : {sobol, scrambled_sobol, scrambled_sobol64}) {
    const Generator on_gpu(type, Memory::gpu), on_host(type);
    const auto check = [&](auto call, auto... parameters) {
      for (const Request request :
           {Request{2, before_a_carry, 9001}, {50, 0, 3}, {1, UINT64_MAX - 99, 600}}) {
        const auto values = [&](const Generator& generator) {
          generator.dimensions(request.dimensions).offset(request.offset);
          return generator.next(call, request.dimensions * request.points, parameters...);
        };
        CHECK_PASSES(course::equal_values(values(on_gpu), values(on_host)));
      }
    };
    for_each_call(check);
    if (type == scrambled_sobol64) {
      check(curandGenerateLongLong);
    } else {
      check(curandGenerate);
    }
  }
}

TEST_CASE("GPU: queued Poisson calls keep their tables while the mean and the CUDA stream change") {
  constexpr std::size_t n = 500, calls = 70;  // more tables than a generator keeps
  const course::CudaStream cuda_streams[2];
  const Buffer out(Memory::gpu, n * calls);
  Words expected(out.size());
  {
    const Generator on_gpu(xorwow, Memory::gpu), on_host(xorwow);
    for (unsigned call = 0; call < calls; ++call) {
      on_gpu.cuda_stream(cuda_streams[call % 2]);
      CUDA_CHECK(curandGeneratePoisson(on_gpu, out.data() + call * n, n, 10 + call));
      CUDA_CHECK(curandGeneratePoisson(on_host, &expected[call * n], n, 10 + call));
    }
  }
  CHECK_PASSES(course::equal_values(out.values(), expected));
}

TEST_CASE("GPU: a graph first gives the direct call's values, and then fresh ones at each replay") {
  constexpr std::size_t n = 1000;
  const course::CudaStream cuda_stream;
  const Generator on_gpu = Generator(philox, Memory::gpu).seed(5).cuda_stream(cuda_stream);
  const Generator on_host = Generator(philox).seed(5);
  const Buffer out(Memory::gpu, n);
  const course::CudaGraph graph(cuda_stream,
                                [&] { CUDA_CHECK(curandGenerate(on_gpu, out.data(), n)); });
  const auto of_replay = [](std::uint64_t seed, std::uint64_t number) {
    Words words(n);
    gpurand::fill({seed ^ 0x686f737463616c6c, (std::uint64_t{philox} << 44) + 8 * number, 0},
                  gpurand::bits32(), words.data(), n, gpurand::cpu());
    return words;
  };

  CHECK(replay(graph, cuda_stream, out) == on_host.words(n));
  CHECK(replay(graph, cuda_stream, out) == of_replay(5, 1));
  CHECK(on_gpu.words(n) == on_host.words(n));
  CUDA_CHECK(curandGenerateSeeds(on_gpu.seed(6)));
  CHECK(replay(graph, cuda_stream, out) == of_replay(6, 2));
}

TEST_CASE("GPU: a table can be made during a capture, and lasts as long as its generator") {
  constexpr std::size_t n = 600;
  for (const curandRngType_t type : {xorwow, sobol}) {
    const course::CudaStream cuda_stream;
    const Generator on_gpu = Generator(type, Memory::gpu).cuda_stream(cuda_stream);
    const Buffer out(Memory::gpu, n);
    const course::CudaGraph graph(
        cuda_stream, [&] { CUDA_CHECK(curandGeneratePoisson(on_gpu, out.data(), n, 500)); });
    if (type == sobol) on_gpu.dimensions(2);
    for (int mean = 1; mean < 70; ++mean) on_gpu.next(curandGeneratePoisson, 2, mean);
    CHECK(replay(graph, cuda_stream, out) == Generator(type).next(curandGeneratePoisson, n, 500));
  }
}

TEST_CASE("GPU: a Poisson distribution is its table's size and then the table, on the device") {
  Words expected = gpurand::poisson_table(30);
  expected.insert(expected.begin(), static_cast<std::uint32_t>(expected.size()));
  curandDiscreteDistribution_t distribution = nullptr;
  CHECK(curandCreatePoissonDistribution(-1, &distribution) == CURAND_STATUS_OUT_OF_RANGE);
  CUDA_CHECK(curandCreatePoissonDistribution(30, &distribution));
  Words seen(expected.size());
  CUDA_CHECK(cudaMemcpy(seen.data(), distribution, 4 * seen.size(), cudaMemcpyDeviceToHost));
  CHECK(seen == expected);
  CHECK(curandDestroyDistribution(distribution) == CURAND_STATUS_SUCCESS);
}

TEST_CASE("GPU: memory that the card can't reach is refused, and CUDA stays usable") {
  int reads_plain_memory = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&reads_plain_memory, cudaDevAttrPageableMemoryAccess, 0));
  if (reads_plain_memory != 0) return course::skip_case("this card reads plain host memory");
  for (const curandRngType_t type : {xorwow, sobol}) {
    const Generator on_gpu(type, Memory::gpu);
    Words on_host(4);
    CHECK(curandGenerate(on_gpu, on_host.data(), 4) == CURAND_STATUS_LAUNCH_FAILURE);
    CHECK(on_gpu.words(4) == Generator(type).words(4));
  }
}
