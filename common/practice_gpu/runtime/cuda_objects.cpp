// CUDA's calls that make and destroy CUDA streams, events and graphs, or wait for an event.
#include <utility>

#include "cuda_status.hpp"
#include "ending.hpp"
#include "order.hpp"

using namespace practice;

namespace {

std::size_t events_alive = 0;

}  // namespace

std::size_t practice::live_events() { return events_alive; }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* cuda_stream, unsigned flags) {
  const Lock lock;
  *cuda_stream = new_cuda_stream((flags & cudaStreamNonBlocking) == 0);
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* cuda_stream) {
  return cudaStreamCreateWithFlags(cuda_stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* cuda_stream, unsigned flags,
                                         int /*priority*/) {
  return cudaStreamCreateWithFlags(cuda_stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t cuda_stream) {
  const Lock lock;
  if (resolved(cuda_stream) != cuda_stream || std::exchange(cuda_stream->is_destroyed, true)) {
    return noted(cudaErrorInvalidResourceHandle);
  }
  return cudaSuccess;
}

// The mode is only kept. No call here is refused because some thread is capturing.
cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* wanted) {
  static thread_local cudaStreamCaptureMode current = cudaStreamCaptureModeGlobal;
  std::swap(*wanted, current);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/) {
  const Lock lock;
  ++events_alive;
  *event = new CUevent_st;
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const Lock lock;
  if (event == nullptr) return noted(cudaErrorInvalidResourceHandle);
  --events_alive;
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const Lock lock;
  return noted(event != nullptr ? host_waits_for(event->point) : cudaErrorInvalidResourceHandle);
}

// The work is always done, and the host now knows that.
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const Lock lock;
  if (start == nullptr || end == nullptr) return noted(cudaErrorInvalidResourceHandle);
  *milliseconds = static_cast<float>(end->milliseconds - start->milliseconds);
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* ready, cudaGraph_t graph,
                                          unsigned long long /*flags*/) {
  if (graph == nullptr) return noted(cudaErrorInvalidValue);
  *ready = new CUgraphExec_st{graph->nodes};
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                 unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(ready, graph, flags);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, std::size_t* count) {
  if (nodes != nullptr) lacks("a graph's single nodes");
  *count = graph->nodes.size();
  return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  delete graph;
  return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
  delete ready;
  return cudaSuccess;
}
