#include "block.hpp"

#include <algorithm>
#include <cstring>
#include <exception>
#include <utility>

#include "counts.hpp"
#include "ending.hpp"
#include "findings.hpp"
#include "races.hpp"

namespace practice {
namespace {

Thread threads[max_block_threads];
unsigned thread_count = 0;
void (*thread_function)(const void*) = nullptr;
const void* thread_arguments = nullptr;
cudaError_t launch_status = cudaSuccess;
std::exception_ptr thrown;

void run_thread() {
  try {
    thread_function(thread_arguments);
  } catch (...) {
    thrown = std::current_exception();
    launch_status = cudaErrorLaunchFailure;
  }
  settle_suspicion();
  this_thread().waits = Waits::ended;
}

void give_turn(Thread& thread) {
  now.thread = &thread;
  thread_index = thread.index;
  const Mode before = std::exchange(mode, Mode::kernel);
  if (thread.fiber != nullptr) {
    thread.fiber->resume();
  } else {
    take_step();
    (thread.fiber = &Fiber::take())->start(run_thread);
  }
  mode = before;
  if (thread.waits == Waits::ended) std::exchange(thread.fiber, nullptr)->give_back();
}

void run_warp(Thread* lanes, unsigned count) {
  do {
    for (unsigned lane = 0; lane < count; ++lane) {
      if (lanes[lane].waits == Waits::no) give_turn(lanes[lane]);
      if (launch_status != cudaSuccess) return;
    }
  } while (hold_meetings(lanes, count));
}

template <class Test>
Thread* find_thread(Test test) {
  Thread* found = std::find_if(threads, threads + thread_count, test);
  return found != threads + thread_count ? found : nullptr;
}

std::string name_in_block(const Thread& thread) {
  return name_thread(now.block * thread_count + thread.number);
}

// A card opens a barrier for the threads that are left, and so do we.
void open_barrier(Thread& first) {
  const Thread* absent = find_thread([&](const Thread& other) {
    return other.waits != Waits::at_barrier || other.line != first.line ||
           (other.file != first.file && std::strcmp(other.file, first.file) != 0);
  });
  if (absent != nullptr) {
    report_waiting(first, Mistake::missed_barrier,
                   " waits at a barrier, but " + name_in_block(*absent) +
                       (absent->waits == Waits::ended
                            ? " has ended without reaching it."
                            : " waits at another one, at " + line_of(absent->site) + "."));
  }
  std::uint64_t votes = 0;
  Time acquired = 0;
  for (Thread* thread = threads; thread < threads + thread_count; ++thread) {
    if (thread->waits == Waits::at_barrier) votes += thread->value;
    acquired = std::max(acquired, thread->acquired);
  }
  for (Thread* thread = threads; thread < threads + thread_count; ++thread) {
    if (thread->waits == Waits::ended) continue;
    thread->waits = Waits::no;
    thread->result = votes;
    thread->acquired = acquired;
  }
  now.last_barrier = ++now.time;
  ++counted.barriers;
}

// Called when no thread can run. Returns whether some can afterwards.
bool wake_threads() {
  bool woke = false;
  for (Thread* thread = threads; thread < threads + thread_count; ++thread) {
    if (thread->waits == Waits::for_turn) thread->waits = Waits::no, woke = true;
  }
  if (woke) return true;
  const auto waits_for_warp = [](const Thread& thread) {
    return thread.waits != Waits::at_barrier && thread.waits != Waits::ended;
  };
  if (Thread* stuck = find_thread(waits_for_warp)) {
    report_waiting(*stuck, Mistake::missed_shuffle,
                   " waits for threads of its warp, which are waiting somewhere else.");
    launch_status = cudaErrorLaunchFailure;
    return false;
  }
  Thread* first = find_thread([](const Thread& thread) { return thread.waits != Waits::ended; });
  if (first != nullptr) open_barrier(*first);
  return first != nullptr;
}

}  // namespace

cudaError_t run_block(void (*run)(const void*), const void* arguments) {
  thread_function = run;
  thread_arguments = arguments;
  thread_count = static_cast<unsigned>(volume(block_size));
  launch_status = cudaSuccess;
  for (unsigned number = 0; number < thread_count; ++number) {
    Thread& thread = threads[number];
    thread.number = number;
    if (now.block == 0) thread.index = index_in(block_size, number);
    thread.waits = Waits::no;
    thread.acquired = thread.words_drawn = thread.shared_accesses = thread.spins = 0;
    thread.has_set_up = false;
  }
  do {
    for (unsigned first = 0; first < thread_count && launch_status == cudaSuccess;
         first += warp_lanes) {
      run_warp(threads + first, std::min(warp_lanes, thread_count - first));
    }
  } while (launch_status == cudaSuccess && wake_threads());

  for (Thread* thread = threads; thread < threads + thread_count; ++thread) {
    if (thread->fiber != nullptr) std::exchange(thread->fiber, nullptr)->give_back();
  }
  now.thread = nullptr;
  if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
  return launch_status;
}

Thread& this_thread() {
  if (now.thread == nullptr) lacks("warps and barriers outside a kernel of your own");
  return static_cast<Thread&>(*now.thread);
}

std::uint64_t wait(Waits reason, const void* caller) {
  Thread& thread = this_thread();
  settle_suspicion();
  take_step();
  thread.waits = reason;
  thread.site = site_of(caller);
  Fiber::pause();
  return thread.result;
}

void spin() {
  constexpr unsigned patience = 1024;
  if (++this_thread().spins % patience == 0) wait(Waits::for_turn, nullptr);
}

void abandon_launch(cudaError_t status) {
  launch_status = status;
  wait(Waits::for_turn, nullptr);
  __builtin_unreachable();
}

void report_waiting(Thread& thread, Mistake mistake, const std::string& what) {
  now.thread = &thread;
  if (Report* report = first_instance(mistake)) {
    report->line = line_of(thread.site);
    report->what = name_actor() + what;
  }
}

unsigned barrier(bool vote, const char* file, int line) {
  Thread& thread = this_thread();
  thread.value = vote;
  thread.file = file;
  thread.line = line;
  return static_cast<unsigned>(wait(Waits::at_barrier, __builtin_return_address(0)));
}

}  // namespace practice
