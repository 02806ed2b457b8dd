#include "launch.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "block.hpp"
#include "checks/format.hpp"
#include "counts.hpp"
#include "cuda_status.hpp"
#include "draws.hpp"
#include "ending.hpp"
#include "findings.hpp"
#include "order.hpp"

namespace practice {
namespace {

using course::format_count;

// Since CUDA 13, every refusal has one status.
constexpr cudaError_t bad_shape =
    CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;

std::vector<Time> block_starts;
std::size_t shared_bytes_of_block = 0;

std::string name_size(dim3 size) {
  if (size.y == 1 && size.z == 1) return format_count(size.x);
  return course::format(size.z == 1 ? "%u x %u" : "%u x %u x %u", size.x, size.y, size.z);
}

std::string too_much_shared(std::size_t bytes) {
  return "A block would have " + format_count(bytes) + " bytes of shared memory, and may have " +
         format_count(shared_bytes_allowed) + ".";
}

// Empty for a launch that a card accepts.
std::string objection_to(const Shape& shape) {
  const dim3 grid = shape.grid, block = shape.block;
  if (volume(grid) == 0 || volume(block) == 0) return "A launch needs at least one thread.";
  if (volume(block) > max_block_threads || std::max(block.x, block.y) > max_block_threads) {
    return std::string("A block may have at most 1,024 threads.") +
           (volume(grid) <= max_block_threads ? " Are the two numbers swapped?" : "");
  }
  if (block.z > 64) return "A block may be at most 64 threads deep.";
  if (grid.x > INT32_MAX) return "A grid may be at most 2,147,483,647 blocks wide.";
  if (std::max(grid.y, grid.z) > 65535) return "A grid may be at most 65,535 blocks high and deep.";
  return shape.shared_bytes > shared_bytes_allowed ? too_much_shared(shape.shared_bytes) : "";
}

void report_refusal(dim3 grid, dim3 block, const std::string& objection, const Trace& trace) {
  if (Report* report = first_instance(Mistake::refused_launch)) {
    report->line = line_of(trace);
    report->what = "The launch asks for " + name_size(grid) + " blocks of " + name_size(block) +
                   " threads. " + objection;
  }
}

// For what shows only once the kernel runs.
[[noreturn]] void refuse_running_launch(const std::string& objection) {
  report_refusal(grid_size, block_size, objection, record_of(last_work()).trace);
  abandon_launch(cudaErrorInvalidValue);
}

cudaError_t run_grid(const Shape& shape, const std::string& arguments, void (*run)(const void*)) {
  grid_size = shape.grid;
  block_size = shape.block;
  std::memcpy(argument_space(), arguments.data(), arguments.size());
  Region& dynamic = dynamic_shared_region();
  if (dynamic.bytes != shape.shared_bytes) {
    dynamic = {dynamic.start, shape.shared_bytes, Space::shared};
  }
  block_starts.clear();
  begin_drawing();
  cudaError_t status = cudaSuccess;
  for (now.block = 0; now.block < volume(grid_size) && status == cudaSuccess; ++now.block) {
    block_index = index_in(grid_size, now.block);
    block_starts.push_back(now.block_start = ++now.time);
    shared_bytes_of_block = shape.shared_bytes;
    status = run_block(run, argument_space());
    count_block();
  }
  judge_seeds();
  count_launch();
  return status;
}

}  // namespace

std::size_t shared_bytes_allowed = usual_shared_bytes;

cudaError_t launch(const char* kernel, const Shape& shape, const void* arguments, std::size_t bytes,
                   void (*run)(const void*)) {
  const Lock lock;
  if (mode == Mode::kernel) lacks("dynamic parallelism, a launch from inside a kernel");
  if (bytes > most_argument_bytes) lacks("room for over 32 KB of arguments");
  if (const std::string objection = objection_to(shape); !objection.empty()) {
    now.work_name = kept_name(kernel);
    report_refusal(shape.grid, shape.block, objection, trace_here());
    end_work();
    return noted(shape.shared_bytes > shared_bytes_allowed ? cudaErrorInvalidValue : bad_shape);
  }
  const std::string copy(static_cast<const char*>(arguments), bytes);
  return enqueue(shape.cuda_stream, kernel, [shape, copy, run] {
    const cudaError_t status = run_grid(shape, copy, run);
    if (status == cudaErrorInvalidValue) {
      noted(status);
    } else {
      fault = status;
    }
  });
}

void require_launch_bounds(unsigned threads, unsigned /*blocks*/, unsigned /*clusters*/) {
  if (volume(block_size) <= threads) return;
  refuse_running_launch("The kernel's __launch_bounds__ allow " + format_count(threads) + ".");
}

void use_shared(Region& variable) {
  variable.block_start = now.block_start;
  spoil(variable);
  if (&variable != &dynamic_shared_region()) shared_bytes_of_block += variable.bytes;
  if (shared_bytes_of_block > shared_bytes_allowed) {
    refuse_running_launch(too_much_shared(shared_bytes_of_block));
  }
}

std::uint64_t block_at(Time time) {
  return std::upper_bound(block_starts.begin(), block_starts.end(), time) - block_starts.begin() -
         1;
}

void trap() {
  remark(name_actor() + " of " + now.work_name + " called __trap(), at " + line_of(trace_here()));
  abandon_launch(cudaErrorLaunchFailure);
}

std::uint64_t ticks() {
  take_step();
  return steps_taken();
}

}  // namespace practice
