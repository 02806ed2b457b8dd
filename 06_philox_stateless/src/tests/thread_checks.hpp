// What the tests of a fill's threads share.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "cpu/threads.hpp"
#include "gpurand/fill.hpp"
#include "values_at.hpp"

inline bool fills_rightly() {
  constexpr std::size_t n = 100'003;  // enough for the threads
  static const auto expected = values_at({5, 6, 7}, gpurand::uniform<double>(), n);
  std::vector<double> values(n);
  gpurand::fill({5, 6, 7}, gpurand::uniform<double>(), values.data(), n, gpurand::cpu());
  return values == expected;
}

// A quick thread would do all the batches, so each waits for the expected number of threads. The
// batches also take long enough for any further thread to show itself.
inline std::size_t threads_at_work(std::size_t expected) {
  std::set<std::thread::id> seen;
  std::mutex mutex;
  std::condition_variable arrived;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  gpurand::detail::for_each_batch(256, [&](std::size_t) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
    std::unique_lock lock(mutex);
    seen.insert(std::this_thread::get_id());
    arrived.notify_all();
    arrived.wait_until(lock, deadline, [&] { return seen.size() >= expected; });
  });
  return seen.size();
}

template <class Claim>
bool holds_in_child(Claim claim) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);  // ends a child that hangs
    _exit(claim() ? 0 : 1);
  }
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
