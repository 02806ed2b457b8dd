// CUDA streams, events and graphs. Work runs at once, in the order of the calls. Beside that we
// note what CUDA promises about its order, so a race shows although the values come out right.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "lines.hpp"
#include "now.hpp"
#include "practice_gpu/practice.hpp"

namespace practice {

// A vector clock: for each CUDA stream, the last piece of its work that is certain to be done.
class Clock {
 public:
  Work at(std::size_t slot) const { return slot < done_.size() ? done_[slot] : 0; }
  void set(std::size_t slot, Work work);
  void merge(const Clock& other);

 private:
  std::vector<std::uint32_t> done_;
};

struct WorkRecord {
  const char* name;
  Trace trace;
  Time start;
  std::size_t slot;  // of its CUDA stream
  Clock after;
};

// A graph holds its nodes in the order of the calls that were captured.
struct Node {
  const char* name;
  Trace trace;
  std::function<void()> run;
  std::size_t branch;  // one for each CUDA stream of the capture
  std::vector<std::size_t> needs;
};

struct Capture {
  unsigned long long id;
  std::vector<Node> nodes;
  std::vector<cudaStream_t> branches;
  bool is_spoilt = false;
};

// A place in the order of work. In a capture, it is the nodes that must come first.
struct Point {
  Clock clock;
  std::shared_ptr<Capture> capture;
  std::vector<std::size_t> nodes;
};

}  // namespace practice

struct CUstream_st {
  std::size_t slot;
  bool is_blocking, is_destroyed;
  practice::Point end;
};

struct CUevent_st {
  practice::Point point;
  double milliseconds = 0;
};

struct CUgraph_st {
  std::vector<practice::Node> nodes;
};

struct CUgraphExec_st {
  std::vector<practice::Node> nodes;
};

namespace practice {

// Once a kernel has crashed, nothing runs any more, and every call that waits returns this.
extern cudaError_t fault;

cudaStream_t new_cuda_stream(bool is_blocking);
cudaStream_t resolved(cudaStream_t cuda_stream);  // null and the other special names too

// The legacy default stream would have to wait for a blocking one that is being captured.
Capture* capture_in_the_way(cudaStream_t cuda_stream);

cudaError_t enqueue(cudaStream_t cuda_stream, const char* name, const std::function<void()>& run);
// For work whose end the caller decides.
void begin_work(cudaStream_t cuda_stream, const char* name, const Trace& trace);
void end_work();

Point end_of(cudaStream_t cuda_stream);
void wait_for(cudaStream_t cuda_stream, const Point& point);
cudaError_t host_waits_for(const Point& point);
cudaError_t host_waits_for_device();
void replay(const std::vector<Node>& nodes, cudaStream_t cuda_stream);

const WorkRecord& record_of(Work work);
Work work_at(Time time);
// Is the work of that time certain to end before the running work, or the host's next line?
bool earlier_work_is_done(Time time);

}  // namespace practice
