#include "gpu/runtime.hpp"

#include <fstream>
#include <string>

#include "gpu/reach.hpp"

namespace gpurand::detail {
namespace {

int current_card() {
  int card = 0;
  require_success(cudaGetDevice(&card));
  return card;
}

bool card_reads_plain_memory() {
  int reads = 0;
  require_success(cudaDeviceGetAttribute(&reads, cudaDevAttrPageableMemoryAccess, current_card()));
  return reads != 0;
}

bool is_capturing(cudaStream_t cuda_stream) {
  cudaStreamCaptureStatus status{};
  require_success(cudaStreamIsCapturing(cuda_stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

// CUDA knows no more of a graph's allocation than of plain host memory, but Linux tells them apart.
// Each line of this file starts like "7f3a10000000-7f3a10021000 rw-p".
bool cpu_can_read(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  std::ifstream mappings("/proc/self/maps");
  std::uintptr_t begin = 0, end = 0;
  char dash = 0, readable = 0;
  for (std::string rest; mappings >> std::hex >> begin >> dash >> end >> readable;) {
    if (begin <= address && address < end) return readable == 'r';
    std::getline(mappings, rest);
  }
  return false;
}

// Unlike the attributes, this call also answers a thread that has no context yet.
const void* mapped_address(const void* registered) {
  void* address = nullptr;
  if (cudaHostGetDevicePointer(&address, const_cast<void*>(registered), 0) == cudaSuccess) {
    return address;
  }
  cudaGetLastError();
  return nullptr;
}

pointer_facts facts_about(const void* pointer, cudaStream_t cuda_stream) {
  using kind = pointer_facts::kind;
  cudaPointerAttributes attributes{};
  require_success(cudaPointerGetAttributes(&attributes, pointer));
  pointer_facts facts{kind::unknown_to_cuda, attributes.devicePointer};
  if (attributes.type == cudaMemoryTypeDevice) {
    facts.memory = kind::device;
    // It matters only where there is no address, and asking would slow every small fill.
    facts.on_current_card = facts.device_address == nullptr && attributes.device == current_card();
  } else if (attributes.type == cudaMemoryTypeManaged) {
    facts.memory = kind::managed;
  } else if (attributes.type == cudaMemoryTypeHost) {
    facts.memory = kind::registered_host;
    if (facts.device_address == nullptr) facts.device_address = mapped_address(pointer);
    facts.card_reads_plain_memory = card_reads_plain_memory();
  } else {
    facts.card_reads_plain_memory = card_reads_plain_memory();
    facts.awaits_graph_launch = is_capturing(cuda_stream) && !cpu_can_read(pointer);
  }
  return facts;
}

}  // namespace

void require_success(cudaError_t status) {
  if (status == cudaSuccess) return;
  int devices = 0;
  const bool has_gpu = cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0;
  cudaGetLastError();  // this error is ours to report, so the caller must not find it later
  throw error(has_gpu ? errc::cuda_failure : errc::no_gpu, cudaGetErrorString(status));
}

cudaStream_t cuda_stream_of(target on) {
  if (on.cuda_stream != nullptr) return on.cuda_stream;
  return on.per_thread ? cudaStreamPerThread : cudaStreamLegacy;
}

const void* reachable_address(const void* pointer, cudaStream_t cuda_stream) {
  return address_on_card(pointer, facts_about(pointer, cuda_stream));
}

}  // namespace gpurand::detail
