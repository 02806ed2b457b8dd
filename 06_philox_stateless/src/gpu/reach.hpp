// Decides whether the current card can reach a pointer, and at what address. A kernel that touched
// memory out of its reach would ruin the context for the rest of the process. The decision calls
// no CUDA function, so that it can be tested for machines that are not at hand.
#pragma once

#include "gpurand/error.hpp"

namespace gpurand::detail {

struct pointer_facts {
  enum class kind { unknown_to_cuda, registered_host, device, managed };
  kind memory;
  const void* device_address = nullptr;  // where CUDA says that the current card sees it
  bool on_current_card = false;          // of device memory without that address
  bool card_reads_plain_memory = false;  // as on Grace Hopper
  bool awaits_graph_launch = false;      // a graph's allocation has no memory before the launch
};

// Throws gpurand::error if there is no such address.
inline const void* address_on_card(const void* pointer, const pointer_facts& facts) {
  using kind = pointer_facts::kind;
  if (facts.memory == kind::managed) return pointer;
  // Under WSL 2, a card sees registered host memory at another address than the CPU does.
  if (facts.memory != kind::unknown_to_cuda && facts.device_address != nullptr) {
    return facts.device_address;
  }
  if (facts.memory == kind::device) {
    // A thread that has no context yet sees no address on its own card either.
    if (facts.on_current_card) return pointer;
    throw error(errc::other_gpu);
  }
  if (facts.card_reads_plain_memory || facts.awaits_graph_launch) return pointer;
  throw error(errc::host_memory);
}

}  // namespace gpurand::detail
