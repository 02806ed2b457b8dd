// Two CUDA streams run side by side. If each had a kernel that drew from the same states, both
// would read the states before either wrote them back, and both would get the same numbers. So an
// object with states calls wait() before it queues work, and record() afterwards. Its work then
// runs in the order of the calls, and the host never waits. For one host thread at a time.
//
// Calls that are captured into one CUDA graph keep their order too. Whoever launches that graph
// must order it with the calls outside it.
#pragma once

#include <memory>
#include <optional>

#include "cuda_check.hpp"

class CudaStreamOrder {
 public:
  void wait(cudaStream_t cuda_stream) {
    if (const Capture capture = capture_of(cuda_stream)) {
      if (capture == last_capture_) CUDA_CHECK(cudaStreamWaitEvent(cuda_stream, captured_.get()));
      return;
    }
    if (last_in_default_) {
      if (cuda_stream == nullptr) return;
      record_event(done_, nullptr);
    }
    if (done_) CUDA_CHECK(cudaStreamWaitEvent(cuda_stream, done_.get()));
  }

  void record(cudaStream_t cuda_stream) {
    if (const Capture capture = capture_of(cuda_stream)) {
      record_event(captured_, cuda_stream);
      last_capture_ = capture;
      return;
    }
    // The caller may destroy a CUDA stream before the next call, so its event is recorded now. The
    // default one lasts, so wait() records that event if it is needed, and small calls pay nothing.
    last_in_default_ = cuda_stream == nullptr;
    if (!last_in_default_) record_event(done_, cuda_stream);
  }

 private:
  struct Destroy {
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
  };
  using Event = std::unique_ptr<CUevent_st, Destroy>;
  using Capture = std::optional<unsigned long long>;  // CUDA's number for a capture in progress

  static Capture capture_of(cudaStream_t cuda_stream) {
    if (cuda_stream == nullptr) return std::nullopt;
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    unsigned long long number = 0;
    CUDA_CHECK(cudaStreamGetCaptureInfo(cuda_stream, &status, &number));
    return status == cudaStreamCaptureStatusNone ? Capture() : number;
  }

  static void record_event(Event& event, cudaStream_t cuda_stream) {
    if (!event) {
      cudaEvent_t created = nullptr;
      CUDA_CHECK(cudaEventCreateWithFlags(&created, cudaEventDisableTiming));
      event.reset(created);
    }
    CUDA_CHECK(cudaEventRecord(event.get(), cuda_stream));
  }

  Event done_, captured_;  // two, since an event can't pass between a capture and the outside
  Capture last_capture_;
  bool last_in_default_ = false;
};
