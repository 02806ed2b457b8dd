#include "order.hpp"

#include <algorithm>
#include <deque>

#include "cuda_status.hpp"
#include "findings.hpp"

namespace practice {
namespace {

std::deque<CUstream_st> cuda_streams{{0, true, false, {}}};  // the first is the legacy default one
// Record 0 stands for all that the host writes. Later work always comes after that.
std::deque<WorkRecord> works{{"host code", {}, 0, 0, {}}};
Clock host_clock;

// The last answer of earlier_work_is_done(), which mostly serves the next access too.
struct {
  Time from = 0, to = 0;
  bool done = false;
} last_answer;

bool follows_all_earlier_work = false;  // the running work does, as most work does

Clock start_of_next_work(cudaStream_t cuda_stream) {
  Clock clock = cuda_stream->end.clock;
  clock.merge(host_clock);
  if (cuda_stream->is_blocking) clock.merge(cuda_streams[0].end.clock);
  if (cuda_stream->slot == 0) {
    for (const CUstream_st& other : cuda_streams) {
      if (other.is_blocking) clock.merge(other.end.clock);
    }
  }
  return clock;
}

void add_node(cudaStream_t cuda_stream, const char* name, const std::function<void()>& run) {
  Capture& capture = *cuda_stream->end.capture;
  const auto& branches = capture.branches;
  const std::size_t branch =
      std::find(branches.begin(), branches.end(), cuda_stream) - branches.begin();
  capture.nodes.push_back({name, trace_here(), run, branch, cuda_stream->end.nodes});
  cuda_stream->end.nodes.assign(1, capture.nodes.size() - 1);
}

void run_now(cudaStream_t cuda_stream, const char* name, const Trace& trace,
             const std::function<void()>& run) {
  if (fault != cudaSuccess) return;
  begin_work(cuda_stream, name, trace);
  const struct Ender {
    ~Ender() { end_work(); }
  } ender;  // a kernel may throw
  run();
}

}  // namespace

cudaError_t fault = cudaSuccess;

void Clock::set(std::size_t slot, Work work) {
  if (slot >= done_.size()) done_.resize(slot + 1);
  done_[slot] = static_cast<std::uint32_t>(work);
}

void Clock::merge(const Clock& other) {
  for (std::size_t slot = 0; slot < other.done_.size(); ++slot) {
    if (other.at(slot) > at(slot)) set(slot, other.at(slot));
  }
}

// A destroyed CUDA stream gives up its slot once its work is done, which keeps the clocks short.
cudaStream_t new_cuda_stream(bool is_blocking) {
  for (CUstream_st& old : cuda_streams) {
    if (old.is_destroyed && old.end.clock.at(old.slot) <= host_clock.at(old.slot)) {
      return &(old = {old.slot, is_blocking, false, {}});
    }
  }
  return &cuda_streams.emplace_back(CUstream_st{cuda_streams.size(), is_blocking, false, {}});
}

cudaStream_t resolved(cudaStream_t cuda_stream) {
  if (cuda_stream == nullptr || cuda_stream == cudaStreamLegacy) return &cuda_streams[0];
  if (cuda_stream != cudaStreamPerThread) return cuda_stream;
  thread_local cudaStream_t own = new_cuda_stream(true);
  return own;
}

Capture* capture_in_the_way(cudaStream_t cuda_stream) {
  if (resolved(cuda_stream)->slot != 0) return nullptr;
  for (const CUstream_st& other : cuda_streams) {
    if (other.is_blocking && other.end.capture) return other.end.capture.get();
  }
  return nullptr;
}

cudaError_t enqueue(cudaStream_t cuda_stream, const char* name, const std::function<void()>& run) {
  if (Capture* capture = capture_in_the_way(cuda_stream)) {
    capture->is_spoilt = true;
    return noted(cudaErrorStreamCaptureImplicit);
  }
  cuda_stream = resolved(cuda_stream);
  if (cuda_stream->end.capture) {
    add_node(cuda_stream, kept_name(name), run);
  } else {
    run_now(cuda_stream, kept_name(name), trace_here(), run);
  }
  return cudaSuccess;
}

void begin_work(cudaStream_t cuda_stream, const char* name, const Trace& trace) {
  now.work_start = now.block_start = ++now.time;
  now.work_name = name;
  works.push_back({name, trace, now.time, cuda_stream->slot, start_of_next_work(cuda_stream)});
  follows_all_earlier_work =
      std::all_of(cuda_streams.begin(), cuda_streams.end(), [](const CUstream_st& other) {
        return other.end.clock.at(other.slot) <= works.back().after.at(other.slot);
      });
  cuda_stream->end.clock = works.back().after;
  cuda_stream->end.clock.set(cuda_stream->slot, last_work());
  last_answer = {};
}

void end_work() {
  now = {now.time};
  follows_all_earlier_work = false;
  last_answer = {};
  publish_findings();
}

Point end_of(cudaStream_t cuda_stream) {
  cuda_stream = resolved(cuda_stream);
  return {start_of_next_work(cuda_stream), cuda_stream->end.capture, cuda_stream->end.nodes};
}

void wait_for(cudaStream_t cuda_stream, const Point& point) {
  Point& end = (cuda_stream = resolved(cuda_stream))->end;
  if (!point.capture) return end.clock.merge(point.clock);
  if (point.capture->branches.empty()) return;  // that capture has ended
  if (!end.capture) {
    end.capture = point.capture;
    end.capture->branches.push_back(cuda_stream);
  }
  end.nodes.insert(end.nodes.end(), point.nodes.begin(), point.nodes.end());
}

cudaError_t host_waits_for(const Point& point) {
  if (point.capture) {
    point.capture->is_spoilt = true;
    return cudaErrorStreamCaptureUnsupported;
  }
  host_clock.merge(point.clock);
  last_answer = {};
  return fault;
}

cudaError_t host_waits_for_device() {
  Point all;
  for (const CUstream_st& cuda_stream : cuda_streams) {
    all.clock.merge(cuda_stream.end.clock);
    if (cuda_stream.end.capture) all.capture = cuda_stream.end.capture;
  }
  return host_waits_for(all);
}

void replay(const std::vector<Node>& nodes, cudaStream_t cuda_stream) {
  const Point start = end_of(cuda_stream);
  std::vector<cudaStream_t> branches;
  std::vector<Point> ends;
  for (const Node& node : nodes) {
    while (branches.size() <= node.branch) {
      wait_for(
          branches.emplace_back(branches.empty() ? resolved(cuda_stream) : new_cuda_stream(false)),
          start);
    }
    for (const std::size_t earlier : node.needs) wait_for(branches[node.branch], ends[earlier]);
    run_now(branches[node.branch], node.name, node.trace, node.run);
    ends.push_back(end_of(branches[node.branch]));
  }
  for (std::size_t i = 1; i < branches.size(); ++i) {
    wait_for(cuda_stream, end_of(branches[i]));
    branches[i]->is_destroyed = true;
  }
}

const WorkRecord& record_of(Work work) { return works.at(work); }

Work work_at(Time time) {
  const auto starts_later = [](Time t, const WorkRecord& work) { return t < work.start; };
  return std::upper_bound(works.begin(), works.end(), time, starts_later) - works.begin() - 1;
}

bool earlier_work_is_done(Time time) {
  if (follows_all_earlier_work) return true;
  if (time < last_answer.from || time >= last_answer.to) {
    const Work work = work_at(time);
    const Clock& clock = now.work_start == 0 ? host_clock : works.back().after;
    last_answer = {works[work].start, work < last_work() ? works[work + 1].start : now.time + 1,
                   work <= clock.at(works[work].slot)};
  }
  return last_answer.done;
}

Work last_work() { return works.size() - 1; }

bool ends_before(Work first, Work second) {
  return first <= record_of(second).after.at(record_of(first).slot);
}

bool host_waited_for(Work work) { return work <= host_clock.at(record_of(work).slot); }

}  // namespace practice
