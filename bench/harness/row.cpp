#include "row.hpp"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace bench {
namespace {

const Registration* last_registration = nullptr;

std::vector<Row>& rows() {
  static std::vector<Row> all;
  return all;
}

bool in_quick_run(const Row& row) {
  if (row.full_run_only || (row.is_cpu() && row.n >= medium)) return false;
  if (row.n == 10) return row.workload == "uniform_f32";
  for (const char* also_at_medium : {"uniform_f64", "normal_f32", "normal_f64", "dropout_f32"}) {
    if (row.n == large && row.workload == also_at_medium) return false;
  }
  return row.n != 100 && row.n != 1000 && row.n != 1'000'000;
}

// GPU rows come first and together, so that the card's clocks have no time to fall between them.
// The sustained ones are the last of those, so that their heat slows no other row.
bool runs_before(const Row& a, const Row& b) {
  return std::forward_as_tuple(a.is_cpu(), a.sustained, a.workload, a.n, a.method) <
         std::forward_as_tuple(b.is_cpu(), b.sustained, b.workload, b.n, b.method);
}

}  // namespace

Registration::Registration(void (*add_rows)()) noexcept
    : add_rows_(add_rows), next_(last_registration) {
  last_registration = this;
}

void Registration::run_all() {
  for (const Registration* each = last_registration; each != nullptr; each = each->next_) {
    each->add_rows_();
  }
}

void add_row(Row row) {
  const std::string name = row.name();
  const std::string words = row.workload + row.method;
  if (words.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    throw std::invalid_argument(name + ": name a row with small letters, digits and _");
  }
  if (row.clock == Clock::cpu && !row.is_cpu()) {
    throw std::invalid_argument(name + " runs on the CPU, so its method must start with cpu_");
  }
  for (const Row& other : rows()) {
    if (other.n == row.n && other.method == row.method && other.workload == row.workload) {
      throw std::invalid_argument(name + " is registered twice");
    }
  }
  rows().push_back(std::move(row));
}

void add_sustained(Row row) {
  row.workload += "_sustained";
  row.sustained = row.full_run_only = true;
  add_row(std::move(row));
}

std::vector<Row> registered_rows(bool quick) {
  Registration::run_all();
  std::vector<Row> chosen;
  for (const Row& row : rows()) {
    if (!quick || in_quick_run(row)) chosen.push_back(row);
  }
  std::sort(chosen.begin(), chosen.end(), runs_before);
  return chosen;
}

void require(const std::string& claim, const course::Verdict& verdict) {
  if (verdict.failed()) throw course::CheckFailure(claim + ": " + verdict.text());
}

double time_calls(const Trial& trial, Clock clock, std::size_t n, std::int64_t calls) {
  const auto back_to_back = [&] {
    for (std::int64_t i = 0; i < calls; ++i) trial.call();
  };
  const auto one_by_one = [&](const auto& seconds_of) {
    double seconds = 0;
    for (std::int64_t i = 0; i < calls; ++i) {
      seconds += seconds_of(trial.call);
      if (trial.undo) trial.undo();
    }
    return seconds;
  };

  // Reading the clock takes as long as a small CPU call does.
  if (clock == Clock::cpu) {
    return trial.undo ? one_by_one(course::cpu_seconds) : course::cpu_seconds(back_to_back);
  }
  if (clock == Clock::gpu_and_host) return one_by_one(course::setup_seconds);

  // A small call is nearly all launch, and that is what its user waits for. In a large one the
  // launch would only blur the comparison of kernels that differ by a per cent.
  const course::GpuTimer timer;
  if (n < medium || trial.undo) {
    return one_by_one([&](const course::Work& call) { return timer.seconds(call); });
  }
  if (calls > 1) trial.call();  // untimed, to hide the first timed call's launch
  return timer.seconds(back_to_back);
}

std::size_t fastest(const std::vector<course::Work>& candidates, std::size_t n) {
  constexpr int rounds = 3, calls = 8;  // in turns, so that rising clocks favour nobody
  std::size_t best = 0;
  double best_seconds = HUGE_VAL;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const double seconds = time_calls({candidates[i], nullptr}, Clock::gpu, n, calls);
      if (seconds >= best_seconds) continue;
      best = i;
      best_seconds = seconds;
    }
  }
  return best;
}

std::shared_ptr<void> one_cpu_thread() {
  const int before = omp_get_max_threads();
  omp_set_num_threads(1);
  return {nullptr, [before](void*) { omp_set_num_threads(before); }};
}

}  // namespace bench
