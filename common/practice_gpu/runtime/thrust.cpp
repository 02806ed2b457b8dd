// Thrust's algorithms call each other. Only the outermost, which the user called, counts here.
#include "thrust.hpp"

#include <algorithm>
#include <iterator>
#include <string>

#include "ending.hpp"
#include "order.hpp"
#include "practice/hooks.hpp"

namespace practice {
namespace {

struct Algorithm {
  const char* name;
  cudaStream_t cuda_stream;
  bool on_device, waits, has_worked;
};
thread_local Algorithm algorithm;
thread_local unsigned depth = 0;

std::string full_name() { return std::string("thrust::") + algorithm.name; }

bool is_plain_loop() {
  static const char* const loops[] = {"for_each", "for_each_n", "transform", "transform_if",
                                      "generate", "generate_n", "tabulate"};
  return std::count(std::begin(loops), std::end(loops), std::string(algorithm.name)) > 0;
}

}  // namespace

void enter_thrust(const char* name, cudaStream_t cuda_stream, bool on_device, bool waits) {
  if (mode == Mode::kernel || mode == Mode::unwatched || depth++ > 0) return;
  algorithm = {name, cuda_stream, on_device, waits, false};
  mode = Mode::thrust;
}

void leave_thrust() {
  if (mode != Mode::thrust || --depth > 0) return;
  mode = Mode::host;
  if (!algorithm.has_worked) return;
  const Lock lock;
  end_work();
  if (algorithm.waits || !is_plain_loop()) host_waits_for(end_of(algorithm.cuda_stream));
}

void begin_thrust_work() {
  if (now.work_start != 0) return;
  const cudaStream_t cuda_stream = resolved(algorithm.cuda_stream);
  if (cuda_stream->end.capture) lacks(full_name() + " in a graph");
  algorithm.has_worked = true;
  begin_work(cuda_stream, kept_name(full_name()), trace_here());
}

bool launch_for_thrust(std::size_t threads, const void* arguments, std::size_t bytes,
                       void (*run)(const void*)) {
  if (mode != Mode::thrust || !is_plain_loop()) return false;
  constexpr unsigned block = 256;
  const auto grid = static_cast<unsigned>((threads - 1) / block + 1);
  algorithm.has_worked = true;
  launch(full_name().c_str(), {grid, block, 0, algorithm.cuda_stream}, arguments, bytes, run);
  return true;
}

bool in_device_code() {
  return mode == Mode::kernel || (mode == Mode::thrust && algorithm.on_device);
}

}  // namespace practice
