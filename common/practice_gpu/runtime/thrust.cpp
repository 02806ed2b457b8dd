// Thrust's algorithms call each other. Only the outermost, which the user called, counts here.
#include "thrust.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "draws.hpp"
#include "ending.hpp"
#include "order.hpp"
#include "practice/hooks.hpp"

namespace practice {
namespace {

struct Algorithm {
  const char* name;
  cudaStream_t cuda_stream;
  bool on_device, waits, is_sum, has_worked;
};
thread_local Algorithm algorithm;
thread_local unsigned depth = 0;

std::string full_name() { return std::string("thrust::") + algorithm.name; }

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_plain_loop() {
  return is_one_of(algorithm.name, {"for_each", "for_each_n", "transform", "transform_if",
                                    "generate", "generate_n", "tabulate"});
}

}  // namespace

void enter_thrust(const char* name, cudaStream_t cuda_stream, bool on_device, bool waits) {
  if (mode == Mode::kernel || mode == Mode::unwatched || depth++ > 0) return;
  algorithm = {name,
               cuda_stream,
               on_device,
               waits,
               on_device && is_one_of(name, {"reduce", "transform_reduce", "count_if"}),
               false};
  mode = Mode::thrust;
}

void leave_thrust() {
  if (mode != Mode::thrust || --depth > 0) return;
  mode = Mode::host;
  if (!algorithm.has_worked) return;
  const Lock lock;
  judge_seeds();
  end_work();
  if (algorithm.waits || !is_plain_loop()) host_waits_for(end_of(algorithm.cuda_stream));
}

void begin_thrust_work() {
  if (now.work_start != 0) return;
  const cudaStream_t cuda_stream = resolved(algorithm.cuda_stream);
  if (cuda_stream->end.capture) lacks(full_name() + " in a graph");
  algorithm.has_worked = true;
  begin_work(cuda_stream, kept_name(full_name()), trace_here());
  begin_drawing();
}

bool in_thrust_sum() { return mode == Mode::thrust && algorithm.is_sum; }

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
