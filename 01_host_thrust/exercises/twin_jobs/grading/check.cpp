#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <optional>

#include "checker.hpp"

std::uint32_t run_job(std::optional<std::uint32_t> requested_seed, float* out, std::size_t n);

// These take the place of the C library's clocks, which <chrono> reads too. They stand still in the
// jobs, because on a large cluster two jobs will start within one tick of any clock.
static bool clocks_stand_still = false;
int fine_clock(clockid_t clock, timespec* now) asm("clock_gettime");
int microsecond_clock(timeval* now, void* zone) asm("gettimeofday");
time_t second_clock(time_t* copy) asm("time");

int fine_clock(clockid_t clock, timespec* now) {
  if (!clocks_stand_still) return static_cast<int>(syscall(SYS_clock_gettime, clock, now));
  *now = {1'700'000'000, 123'456'789};
  return 0;
}

int microsecond_clock(timeval* now, void* /*zone*/) {
  timespec exact{};
  const int status = fine_clock(CLOCK_REALTIME, &exact);
  *now = {exact.tv_sec, exact.tv_nsec / 1000};
  return status;
}

time_t second_clock(time_t* copy) {
  timespec exact{};
  fine_clock(CLOCK_REALTIME, &exact);
  if (copy != nullptr) *copy = exact.tv_sec;
  return exact.tv_sec;
}

namespace course {
namespace {

constexpr std::size_t job_count = 8, values_per_job = 2000;

struct Job {
  std::uint32_t logged_seed;
  float out[values_per_job];

  std::vector<float> values() const { return {out, out + values_per_job}; }
};

Job run(std::optional<std::uint32_t> seed) {
  Job job{};
  job.logged_seed = run_job(seed, job.out, values_per_job);
  return job;
}

// Real processes, so that a counter in a global variable can't tell the jobs apart.
std::vector<Job> run_together() {
  constexpr std::size_t bytes = job_count * sizeof(Job);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::runtime_error("cannot share memory with the jobs");
  Job* const shared = static_cast<Job*>(memory);

  for (std::size_t i = 0; i < job_count; ++i) {
    if (fork() != 0) continue;
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // an endless job ends with the checker
    close(STDOUT_FILENO);              // a crash is reported once, below
    clocks_stand_still = true;
    try {
      shared[i] = run(std::nullopt);
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  std::size_t finished = 0;
  for (int status = 0; wait(&status) > 0;) finished += status == 0;

  std::vector<Job> jobs(shared, shared + job_count);
  munmap(memory, bytes);
  if (finished < job_count) {
    throw CheckFailure(format("saw %zu of %zu jobs finish, expected all", finished, job_count));
  }
  return jobs;
}

Verdict no_twins(Seed /*seed*/) {
  const std::vector<Job> jobs = run_together();
  for (std::size_t a = 0; a < job_count; ++a) {
    for (std::size_t b = a + 1; b < job_count; ++b) {
      if (jobs[a].values() != jobs[b].values()) continue;
      return verdict(false, format("the same numbers in jobs %zu and %zu", a, b),
                     "different numbers in every job");
    }
  }
  return verdict(true, "no twins", "");
}

// Seeds in a row start this engine 0.00002 apart. By chance, all the jobs start this close to the
// first one three times in a billion.
Verdict starts_unrelated(Seed /*seed*/) {
  const std::vector<Job> jobs = run_together();
  const auto starts_alike = [&](const Job& job) {
    return std::abs(std::remainder(job.out[0] - jobs[0].out[0], 1.0f)) < 0.03f;
  };
  return verdict(!std::all_of(jobs.begin(), jobs.end(), starts_alike),
                 format("jobs that begin with %.5f, %.5f, %.5f ...", jobs[0].out[0], jobs[1].out[0],
                        jobs[2].out[0]),
                 "first numbers that are spread from 0 to 1");
}

Verdict log_repeats_job(Seed /*seed*/) {
  const Job job = run_together().front();
  return with(format("the logged seed %u", job.logged_seed),
              equal_values(run(job.logged_seed).values(), job.values()));
}

Verdict requested_seed_is_used(Seed seed) {
  const auto requested = static_cast<std::uint32_t>(seed);
  const Job job = run(requested);
  return all_of(
      {verdict(job.logged_seed == requested, format("%u in the log", job.logged_seed),
               format("%u", requested)),
       follows_seed(seed, [](Seed s) { return run(static_cast<std::uint32_t>(s)).values(); }),
       looks_uniform(job.values())},
      "the seed is used");
}

}  // namespace

std::vector<Check> checks() {
  return {{"jobs that start together draw different numbers", 1, no_twins},
          {"the first numbers of the jobs are unrelated", 1, starts_unrelated},
          {"the logged seed repeats the job", 2, log_repeats_job},
          {"a requested seed is used and logged, even 0", 3, requested_seed_is_used}};
}

}  // namespace course
