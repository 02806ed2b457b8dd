#include "ending.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "checks/format.hpp"
#include "findings.hpp"
#include "lines.hpp"
#include "now.hpp"

namespace practice {
namespace {

std::uint64_t steps = 0, step_limit = UINT64_MAX;
bool has_failed = false;

// A program's own status could be anything, so try_file.py reads ours from a file.
void leave_status(int status) {
  const char* path = std::getenv("PRACTICE_GPU_STATUS");
  if (FILE* file = path != nullptr ? std::fopen(path, "w") : nullptr) {
    std::fprintf(file, "%d", status);
    std::fclose(file);
  }
}

std::string where_the_kernel_is() {
  const std::string thread = now.thread != nullptr ? ", in " + name_thread(thread_in_grid()) : "";
  return now.work_name + thread + ", at " + line_of(trace_here());
}

// None of this is safe in a handler. But the program is ending, and the alarm makes sure of that.
void on_fatal_signal(int signal) {
  if (mode == Mode::kernel) {
    alarm(10);
    publish_findings();
    remark("the program was in " + where_the_kernel_is());
  }
  std::raise(signal);
}

[[gnu::constructor]] void read_settings() {
  if (const char* limit = std::getenv("PRACTICE_GPU_STEPS")) {
    step_limit = std::strtoull(limit, nullptr, 10);
  }
  if (std::getenv("PRACTICE_GPU_STATUS") == nullptr) return;
  static char spare_stack[1 << 18];  // endless recursion leaves no room on the thread's own
  const stack_t stack{spare_stack, 0, sizeof spare_stack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
}

// Made first, so it goes last, after the program's own destructors.
struct LastWord {
  ~LastWord() {
    if (!has_failed) return;
    std::fflush(nullptr);
    _exit(1);
  }
};
[[gnu::init_priority(101)]] const LastWord last_word;

}  // namespace

void fail_at_exit() {
  has_failed = true;
  leave_status(1);
}

void remark(const std::string& text) {
  std::fflush(stdout);
  std::fprintf(stderr, "practice GPU: %s\n", text.c_str());
}

void stop(const std::string& reason) {
  publish_findings();
  remark(reason);
  leave_status(2);
  _exit(2);
}

void lacks(const std::string& feature) {
  stop("it lacks " + feature + ", which " + line_of(trace_here()) + " uses. That needs a card.");
}

void take_step() {
  if (++steps == step_limit / 5) {
    remark("this is a lot of work for a CPU. It is still in " + where_the_kernel_is() +
           ". You can press Ctrl-C, and make the problem smaller.");
  }
  if (steps <= step_limit) return;
  stop("stopped at its limit of " + course::format_count(step_limit) + " steps, in " +
       where_the_kernel_is() +
       ". If that loop is not endless, make the problem smaller, or add --no-limit.");
}

std::uint64_t steps_taken() { return steps; }

}  // namespace practice
