// Which memory a GPU fill accepts. WSL 2, Grace Hopper and a second card are tested only as
// made-up facts, written from CUDA's documentation: no such machine runs these cases.
#include <future>

#include "gpu/reach.hpp"
#include "gpurand/fill.hpp"
#include "testing/testing.hpp"
#include "values_at.hpp"

using namespace course;
using gpurand::errc;
using gpurand::detail::address_on_card;
using gpurand::detail::pointer_facts;
using kind = pointer_facts::kind;

namespace {

constexpr char here = 0, elsewhere = 1;  // two addresses
constexpr gpurand::position at{1, 2, 3};
constexpr std::size_t n = 1001;

bool is_found_at(const void* address, const pointer_facts& facts) {
  return address_on_card(&here, facts) == address;
}

void fill_words(std::uint32_t* out, cudaStream_t cuda_stream) {
  gpurand::fill(at, gpurand::bits32(), out, n, gpurand::gpu(cuda_stream));
}

void check_words(const std::uint32_t* words) {
  std::vector<std::uint32_t> seen(n);
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaMemcpy(seen.data(), words, n * sizeof *words, cudaMemcpyDefault));
  CHECK_PASSES(equal_values(seen, values_at(at, gpurand::bits32(), n)));
}

}  // namespace

TEST_CASE("made-up facts: registered host memory is used at the card's address for it") {
  CHECK(is_found_at(&here, {kind::registered_host, &here}));
  CHECK(is_found_at(&elsewhere, {kind::registered_host, &elsewhere}));
  CHECK_THROWS_WITH(address_on_card(&here, {kind::registered_host}), describe(errc::host_memory));
}

TEST_CASE("made-up facts: plain memory is accepted only where the card reads it") {
  pointer_facts facts{kind::unknown_to_cuda};
  CHECK_THROWS_WITH(address_on_card(&here, facts), describe(errc::host_memory));
  facts.card_reads_plain_memory = true;
  CHECK(is_found_at(&here, facts));
}

TEST_CASE("made-up facts: another card's memory is accepted only where it is mapped") {
  pointer_facts facts{kind::device};
  facts.card_reads_plain_memory = true;
  CHECK_THROWS_WITH(address_on_card(&here, facts), describe(errc::other_gpu));
  CHECK(is_found_at(&here, {kind::device, &here}));
  facts.on_current_card = true;
  CHECK(is_found_at(&here, facts));
}

TEST_CASE("GPU: registered and managed memory are filled, also by a thread that is new to CUDA") {
  std::vector<std::uint32_t> registered(n + 1);
  std::uint32_t* managed = nullptr;
  CUDA_CHECK(cudaHostRegister(registered.data(), (n + 1) * 4, cudaHostRegisterDefault));
  CUDA_CHECK(cudaMallocManaged(&managed, n * 4));
  for (std::uint32_t* out : {registered.data() + 1, managed}) {
    std::async(std::launch::async, fill_words, out, nullptr).get();
    check_words(out);
  }
  CUDA_CHECK(cudaFree(managed));
  CUDA_CHECK(cudaHostUnregister(registered.data()));
}

TEST_CASE("GPU: memory that a graph allocates is filled in that graph, or in a later one") {
  const CudaStream cuda_stream;
  for (const bool in_later_graph : {false, true}) {
    std::uint32_t* allocated = nullptr;
    const CudaGraph first(cuda_stream, [&] {
      CUDA_CHECK(cudaMallocAsync(&allocated, (n + 1) * 4, cuda_stream));
      if (!in_later_graph) fill_words(allocated + 1, cuda_stream);
    });
    const DeviceArray<std::uint32_t> kept(std::vector<std::uint32_t>(n, 0));
    const CudaGraph later(cuda_stream, [&] {
      if (in_later_graph) fill_words(allocated + 1, cuda_stream);
      CUDA_CHECK(cudaMemcpyAsync(kept.data(), allocated + 1, kept.bytes(), cudaMemcpyDeviceToDevice,
                                 cuda_stream));
      CUDA_CHECK(cudaFreeAsync(allocated, cuda_stream));
    });
    first.launch(cuda_stream);
    later.launch(cuda_stream);
    check_words(kept.data());
  }
}

TEST_CASE("GPU: a capture accepts plain host memory only where the card reads it") {
  const CudaStream cuda_stream;
  std::vector<std::uint32_t> plain(n);
  const bool reachable = course::gpu().properties.pageableMemoryAccess != 0;
  const CudaGraph graph(cuda_stream, [&] {
    if (reachable) return fill_words(plain.data(), cuda_stream);
    CHECK_THROWS_WITH(fill_words(plain.data(), cuda_stream), describe(errc::host_memory));
  });
  graph.launch(cuda_stream);
  if (reachable) check_words(plain.data());
}
