#include "watchdog.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <utility>

#include "program/options.hpp"

namespace course {
namespace {

std::atomic<const Watchdog*> active{nullptr};

void print(std::string_view text) {
  if (write(STDOUT_FILENO, text.data(), text.size()) < 0) _exit(failed_check);
}

}  // namespace

void print_findings(const std::vector<practice::Finding>& findings) {
  for (const practice::Finding& finding : findings) {
    print("\n");
    for (std::string_view rest = finding.text; !rest.empty();) {
      const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
      print("      ");
      print(line);
      rest.remove_prefix(line.size());
    }
  }
  if (!findings.empty()) print("\n");
}

Watchdog::Watchdog(unsigned seconds, std::string before, std::string after, std::string last)
    : before_(std::move(before)),
      after_(std::move(after)),
      last_(std::move(last)),
      timed_out_("no end after " + std::to_string(seconds) + " s (an endless loop?)") {
  static std::once_flag installed;
  std::call_once(installed, install_handlers);
  active = this;
  alarm(seconds);
}

Watchdog::~Watchdog() {
  alarm(0);
  active = nullptr;
}

void Watchdog::install_handlers() {
  static char spare_stack[1 << 17];  // endless recursion leaves no room on the usual one
  stack_t stack{};
  stack.ss_sp = spare_stack;
  stack.ss_size = sizeof spare_stack;
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
  std::atexit(on_exit);
}

void Watchdog::report(const char* event) const {
  for (const char* text : {before_.c_str(), event, after_.c_str()}) print(text);
  // They are never destroyed, since the stopped kernel would seem to be the one that frees them.
  const std::vector<practice::Finding> findings = practice::take_findings();
  print_findings(findings);
  print(last_);
  _exit(failed_check);
}

void Watchdog::on_signal(int signal) {
  const Watchdog* watchdog = active;
  if (watchdog == nullptr) {
    std::raise(signal);  // the default action is back in place
    return;
  }
  switch (signal) {
    case SIGALRM:
      watchdog->report(watchdog->timed_out_.c_str());
    case SIGSEGV:
    case SIGBUS:
      watchdog->report("a crash (a bad pointer or index, or endless recursion?)");
    case SIGFPE:
      watchdog->report("a crash (a division by zero?)");
    default:
      watchdog->report("a crash (a failed assertion, a missing return, or damaged memory?)");
  }
}

void Watchdog::on_exit() {
  if (const Watchdog* watchdog = active) watchdog->report("a call of exit()");
}

}  // namespace course
