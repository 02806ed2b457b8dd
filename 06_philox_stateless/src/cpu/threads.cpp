// Starting threads would take longer than many fills, so a team of helpers waits between fills.
// The caller never depends on them: it does every batch that no helper has taken.
#include "cpu/threads.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "cpu/thread_settings.hpp"

namespace gpurand::detail {
namespace {

constexpr std::size_t min_batches = 32;  // fewer don't repay waking the helpers
constexpr std::size_t max_threads = 1024;
// Fills often come in a row, and a sleeping thread is slow to wake.
constexpr std::chrono::milliseconds time_before_sleep{1};

class team {
 public:
  ~team() {
    {
      const std::lock_guard lock(mutex_);
      is_ending_ = true;
    }
    wake_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(std::size_t threads, std::size_t batches, const batch_function& function) {
    recruit(threads - 1);
    function_ = &function;
    threads_ = std::min(threads, helpers_.size() + 1);
    for (std::size_t t = 0; t < threads_; ++t) {
      shares_[t].next.store(batches * t / threads_, std::memory_order_relaxed);
      shares_[t].end = batches * (t + 1) / threads_;
    }
    open_fill_ = fills_ + 1;
    {
      const std::lock_guard lock(mutex_);
      ++fills_;
    }
    wake_.notify_all();
    work(0);
    open_fill_ = 0;
    while (at_work_ > 0) std::this_thread::yield();
  }

 private:
  // One thread's batches, in a cache line of their own.
  struct alignas(64) share {
    std::atomic<std::size_t> next;
    std::size_t end;
  };

  // A helper inherits the floating-point mode, which during a fill is the usual one.
  void recruit(std::size_t wanted) {
    try {
      while (helpers_.size() < wanted)
        helpers_.emplace_back(&team::help, this, helpers_.size() + 1);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
  }

  // A thread does its own share first, which its cache may hold from the last fill.
  void work(std::size_t thread) {
    for (std::size_t t = 0; t < threads_; ++t) {
      share& from = shares_[(thread + t) % threads_];
      while (from.next < from.end) {
        const std::size_t batch = from.next++;
        if (batch < from.end) (*function_)(batch);  // unless another thread was quicker
      }
    }
  }

  void help(std::size_t thread) {
    use_all_allowed_cores();
    for (std::uint64_t fill = next_fill(0); !is_ending_; fill = next_fill(fill)) {
      ++at_work_;  // from here on, a fill that is still open can't return
      if (open_fill_ == fill && thread < threads_) work(thread);
      --at_work_;
    }
  }

  std::uint64_t next_fill(std::uint64_t last) {
    const auto has_news = [&] { return is_ending_ || fills_ != last; };
    const auto bedtime = std::chrono::steady_clock::now() + time_before_sleep;
    while (!has_news() && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
    if (!has_news()) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, has_news);
    }
    return fills_;
  }

  share shares_[max_threads];
  std::atomic<std::size_t> at_work_{0};
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::atomic<bool> is_ending_{false};
  std::atomic<std::uint64_t> fills_{0}, open_fill_{0};  // fills are numbered from 1
  const batch_function* function_ = nullptr;
  std::size_t threads_ = 0;
};

// The team serves one caller at a time. Another caller meanwhile fills alone.
std::atomic<bool> is_taken{false};
team* the_team = nullptr;

// A child of fork has the record of the helpers, but not the helpers. It starts a team of its own.
[[gnu::constructor]] void watch_for_fork() {
  pthread_atfork(nullptr, nullptr, [] {
    the_team = nullptr;
    is_taken = false;
  });
}

// At exit, and before dlclose takes away the code in which the helpers wait.
[[gnu::destructor]] void end_team() {
  if (!is_taken.exchange(true)) delete the_team;
}

bool run_in_team(std::size_t batches, const batch_function& run) {
  const std::size_t threads = std::min({wanted_threads(), batches / 2, max_threads});
  if (threads < 2 || is_taken.exchange(true)) return false;
  if (the_team == nullptr) the_team = new (std::nothrow) team;
  const bool has_team = the_team != nullptr;
  if (has_team) the_team->run(threads, batches, run);
  is_taken = false;
  return has_team;
}

}  // namespace

void for_each_batch(std::size_t batches, const batch_function& run) {
  if (batches >= min_batches && run_in_team(batches, run)) return;
  for (std::size_t batch = 0; batch < batches; ++batch) run(batch);
}

}  // namespace gpurand::detail
