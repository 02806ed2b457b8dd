// CUDA's calls that go into a CUDA stream. This file is compiled twice. The second time is for
// programs with a default stream for each host thread, where the toolkit gives each call another
// name.
#include <chrono>
#include <cstring>
#include <memory>
#include <utility>

#include "counts.hpp"
#include "cuda_memory.hpp"
#include "cuda_status.hpp"
#include "ending.hpp"
#include "order.hpp"
#include "practice/launch.hpp"
#include "watch.hpp"

using namespace practice;

namespace {

struct Rows {
  std::size_t width, height = 1;
  std::size_t span(std::size_t pitch) const { return (height - 1) * pitch + width; }
};

bool is_on_host(const void* pointer) {
  const Region* region = region_at(pointer);
  return region == nullptr || region->space == Space::pinned;
}

cudaError_t copy(const char* call, void* to, std::size_t to_pitch, const void* from,
                 std::size_t from_pitch, Rows rows, cudaMemcpyKind kind, cudaStream_t cuda_stream,
                 bool is_async) {
  const Lock lock;
  if (rows.width == 0 || rows.height == 0) return cudaSuccess;
  const bool on_device = kind == cudaMemcpyDeviceToDevice;
  if (!is_valid_range(call, to, rows.span(to_pitch), Use::write,
                      on_device || kind == cudaMemcpyHostToDevice) ||
      !is_valid_range(call, from, rows.span(from_pitch), Use::read,
                      on_device || kind == cudaMemcpyDeviceToHost)) {
    return noted(cudaErrorInvalidValue);
  }
  cuda_stream = resolved(as_meant(cuda_stream));
  const cudaError_t refusal = enqueue(cuda_stream, call, [=] {
    for (std::size_t row = 0; row < rows.height; ++row) {
      const char* source = static_cast<const char*>(from) + row * from_pitch;
      char* target = static_cast<char*>(to) + row * to_pitch;
      watch_range(source, rows.width, Use::read);
      watch_range(target, rows.width, Use::write);
      std::memmove(target, source, rows.width);
    }
  });
  if (refusal != cudaSuccess) return refusal;
  if (is_on_host(to) != is_on_host(from)) counted.copied_bytes += rows.width * rows.height;
  // Even an asynchronous copy waits if it goes to the host's plain memory. A copy within the device
  // never does.
  const bool waits = is_async ? region_at(to) == nullptr : is_on_host(to) || is_on_host(from);
  return noted(waits && !cuda_stream->end.capture ? host_waits_for(end_of(cuda_stream)) : fault);
}

cudaError_t copy(const char* call, void* to, const void* from, std::size_t bytes,
                 cudaMemcpyKind kind, cudaStream_t cuda_stream, bool is_async) {
  return copy(call, to, 0, from, 0, {bytes}, kind, cuda_stream, is_async);
}

cudaError_t fill(const char* call, void* to, int byte, std::size_t bytes,
                 cudaStream_t cuda_stream) {
  const Lock lock;
  if (bytes == 0) return cudaSuccess;
  if (!is_valid_range(call, to, bytes, Use::write, true)) return noted(cudaErrorInvalidValue);
  return enqueue(as_meant(cuda_stream), call, [=] {
    watch_range(to, bytes, Use::write);
    std::memset(to, byte, bytes);
  });
}

char* place_in(const void* symbol, std::size_t offset) {
  return static_cast<char*>(const_cast<void*>(symbol)) + offset;
}

cudaError_t capture_info(cudaStream_t cuda_stream, cudaStreamCaptureStatus* status,
                         unsigned long long* id) {
  const Lock lock;
  if (capture_in_the_way(as_meant(cuda_stream))) return noted(cudaErrorStreamCaptureImplicit);
  const Capture* capture = resolved(as_meant(cuda_stream))->end.capture.get();
  *status = capture != nullptr ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
  if (capture != nullptr && id != nullptr) *id = capture->id;
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return copy("cudaMemcpy", to, from, bytes, kind, nullptr, false);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t cuda_stream) {
  return copy("cudaMemcpyAsync", to, from, bytes, kind, cuda_stream, true);
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  return copy("cudaMemcpy2D", to, to_pitch, from, from_pitch, {width, height}, kind, nullptr,
              false);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t bytes,
                               std::size_t offset, cudaMemcpyKind kind) {
  return copy("cudaMemcpyToSymbol", place_in(symbol, offset), from, bytes, kind, nullptr, false);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t bytes,
                                    std::size_t offset, cudaMemcpyKind kind,
                                    cudaStream_t cuda_stream) {
  return copy("cudaMemcpyToSymbolAsync", place_in(symbol, offset), from, bytes, kind, cuda_stream,
              true);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t bytes,
                                 std::size_t offset, cudaMemcpyKind kind) {
  return copy("cudaMemcpyFromSymbol", to, place_in(symbol, offset), bytes, kind, nullptr, false);
}

cudaError_t cudaMemset(void* to, int byte, std::size_t bytes) {
  return fill("cudaMemset", to, byte, bytes, nullptr);
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t cuda_stream) {
  return fill("cudaMemsetAsync", to, byte, bytes, cuda_stream);
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void*, std::size_t, cudaMemLocation, unsigned,
                                 cudaStream_t) {
#else
cudaError_t cudaMemPrefetchAsync(const void*, std::size_t, int, cudaStream_t) {
#endif
  return cudaSuccess;  // managed memory is always at hand
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t /*cuda_stream*/) {
  return allocate_for_user(pointer, bytes, Space::device);
}

// A graph may be launched again, so what it frees stays allocated.
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t cuda_stream) {
  const Lock lock;
  if (resolved(as_meant(cuda_stream))->end.capture) return cudaSuccess;
  if (const Region* region = region_at(pointer)) {
    enqueue(as_meant(cuda_stream), "cudaFreeAsync",
            [=] { watch_range(pointer, region->bytes, Use::write); });
  }
  return free_for_user("cudaFreeAsync", pointer);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t cuda_stream, cudaHostFn_t function, void* data) {
  const Lock lock;
  return enqueue(as_meant(cuda_stream), "a host function", [=] { function(data); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t cuda_stream, cudaStreamCallback_t function,
                                  void* data, unsigned /*flags*/) {
  const Lock lock;
  return enqueue(as_meant(cuda_stream), "a callback",
                 [=] { function(cuda_stream, cudaSuccess, data); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t cuda_stream) {
  const Lock lock;
  // A wait is no piece of work, so it does not queue behind the legacy default stream.
  cuda_stream = resolved(as_meant(cuda_stream));
  return noted(host_waits_for(cuda_stream->slot == 0 ? end_of(cuda_stream) : cuda_stream->end));
}

// The work is always done, and the host now knows that.
cudaError_t cudaStreamQuery(cudaStream_t cuda_stream) { return cudaStreamSynchronize(cuda_stream); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t cuda_stream) {
  const Lock lock;
  if (event == nullptr) return noted(cudaErrorInvalidResourceHandle);
  const std::chrono::duration<double, std::milli> time =
      std::chrono::steady_clock::now().time_since_epoch();
  *event = {end_of(as_meant(cuda_stream)), time.count()};
  return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t cuda_stream, cudaEvent_t event, unsigned /*flags*/) {
  const Lock lock;
  if (event == nullptr) return noted(cudaErrorInvalidResourceHandle);
  wait_for(as_meant(cuda_stream), event->point);
  return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t cuda_stream, cudaStreamCaptureMode /*mode*/) {
  const Lock lock;
  cuda_stream = resolved(as_meant(cuda_stream));
  if (cuda_stream->slot == 0) return noted(cudaErrorStreamCaptureUnsupported);
  if (cuda_stream->end.capture) return noted(cudaErrorIllegalState);
  cuda_stream->end.capture = std::make_shared<Capture>(Capture{++now.time, {}, {cuda_stream}});
  return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t cuda_stream, cudaGraph_t* graph) {
  const Lock lock;
  const std::shared_ptr<Capture> capture = resolved(as_meant(cuda_stream))->end.capture;
  if (!capture) return noted(cudaErrorIllegalState);
  *graph = capture->is_spoilt ? nullptr : new CUgraph_st{std::move(capture->nodes)};
  for (cudaStream_t branch : std::exchange(capture->branches, {})) {
    branch->end = {branch->end.clock, nullptr, {}};
  }
  return noted(capture->is_spoilt ? cudaErrorStreamCaptureInvalidated : cudaSuccess);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t cuda_stream, cudaStreamCaptureStatus* status) {
  return capture_info(cuda_stream, status, nullptr);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t cuda_stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t*, const cudaGraphNode_t**,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData**,
#endif
                                     std::size_t*) {
  return capture_info(cuda_stream, status, id);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t cuda_stream) {
  const Lock lock;
  if (ready == nullptr) return noted(cudaErrorInvalidValue);
  if (resolved(as_meant(cuda_stream))->end.capture) lacks("a graph inside a graph");
  replay(ready->nodes, as_meant(cuda_stream));
  return cudaSuccess;
}
