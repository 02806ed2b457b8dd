#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "checker.hpp"
#include "ranks.hpp"

std::uint64_t agree_on_seed(const course::Ranks& ranks, std::optional<std::uint64_t> requested);
void kick(const course::Ranks& ranks, std::uint64_t seed, std::size_t first, float* out,
          std::size_t n);

namespace course {
namespace {

using Requests = std::vector<std::optional<Seed>>;  // one for each rank
constexpr std::nullopt_t none = std::nullopt;
constexpr std::size_t particles = 3001;

// Carries the ranks' numbers, and turns a wait that could never end into a failure.
class Network {
 public:
  explicit Network(std::size_t size) : sent_(size), ended_(size) {}

  std::vector<std::uint64_t> gather(std::size_t rank, std::uint64_t value) {
    std::unique_lock lock(mutex_);
    const std::size_t call = sent_[rank].size();
    sent_[rank].push_back(value);
    news_.notify_all();
    std::vector<std::uint64_t> all;
    for (std::size_t other = 0; other < sent_.size(); ++other) {
      news_.wait(lock, [&] { return sent_[other].size() > call || ended_[other]; });
      if (sent_[other].size() <= call) {
        throw CheckFailure(format(
            "saw rank %zu wait for ever in gather, expected rank %zu to call it too", rank, other));
      }
      all.push_back(sent_[other][call]);
    }
    return all;
  }

  void end(std::size_t rank) {
    const std::lock_guard lock(mutex_);
    ended_[rank] = true;
    news_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable news_;
  std::vector<std::vector<std::uint64_t>> sent_;
  std::vector<bool> ended_;
};

struct Job {
  std::vector<std::optional<Seed>> seeds;  // none where a rank refused
  std::vector<float> kicks;
};

Job run(const Requests& requests) {
  const std::size_t size = requests.size();
  Network network(size);
  Job job{Requests(size), {}};
  const GuardedBuffer<float> kicks(Memory::cpu, particles);
  std::vector<std::exception_ptr> errors(size);
  const auto run_rank = [&](std::size_t rank) {
    const Ranks ranks{rank, size, [&](std::uint64_t value) { return network.gather(rank, value); }};
    const std::size_t first = particles * rank / size, end = particles * (rank + 1) / size;
    try {
      const Seed seed = agree_on_seed(ranks, requests[rank]);
      kick(ranks, seed, first, kicks.data() + first, end - first);
      job.seeds[rank] = seed;
    } catch (const std::invalid_argument&) {
      job.seeds[rank] = none;
    } catch (...) {
      errors[rank] = std::current_exception();
    }
    network.end(rank);
  };
  std::vector<std::thread> threads;
  threads.reserve(size);
  for (std::size_t rank = 0; rank < size; ++rank) threads.emplace_back(run_rank, rank);
  for (std::thread& thread : threads) thread.join();
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  job.kicks = kicks.values();
  return job;
}

std::string text_of(const Requests& seeds, const char* absent) {
  std::string text;
  for (const auto& seed : seeds)
    text += (text.empty() ? "" : ", ") + (seed ? std::to_string(*seed) : absent);
  return text;
}

// Every rank must use `expected`, or refuse if that is none.
Verdict all_choose(std::optional<Seed> expected, const Requests& requests) {
  return with("the requests " + text_of(requests, "none"), verdict_of([&] {
                const Requests seen = run(requests).seeds, wanted(requests.size(), expected);
                return verdict(seen == wanted, text_of(seen, "refused"),
                               text_of(wanted, "refused"));
              }));
}

Verdict one_rank(Seed seed) {
  const auto kicks = [](Seed s) { return run({s}).kicks; };
  return all_of({looks_normal(kicks(seed)), follows_whole_seed(seed, kicks),
                 with("the next seed", disjoint(kicks(seed), kicks(seed + 1)))},
                "normal");
}

Verdict any_number_of_ranks(Seed seed) {
  return for_each("ranks", {2, 3, 7}, [&](std::size_t size) {
    return equal_values(run(Requests(size, seed)).kicks, run({seed}).kicks);
  });
}

Verdict chooses_one_seed(Seed /*seed*/) {
  const Job job = run({none, none, none});
  const Requests same(3, job.seeds[0].value_or(0));
  return all_of(
      {verdict(job.seeds == same, "the seeds " + text_of(job.seeds, "refused"), "one seed"),
       verdict(run({none, none, none}).seeds != same, "the same seed in two jobs", "a new one")},
      "one new seed");
}

Verdict shares_requested_seed(Seed seed) {
  return all_of({all_choose(seed, {seed, none, none}), all_choose(seed, {none, none, seed}),
                 all_choose(seed, {none, seed, seed}), all_choose(~seed, {none, ~seed})},
                "shared");
}

Verdict refuses_two_seeds(Seed seed) {
  return all_of({all_choose(none, {seed, seed + 1}), all_choose(none, {seed, seed, seed + 1}),
                 all_choose(none, {none, seed, seed ^ Seed{1} << 40})},
                "refused");
}

}  // namespace

std::vector<Check> checks() {
  return {{"on one rank, the kicks are normal and follow the seed", 1, one_rank},
          {"any number of ranks gives the kicks that one rank does", 1, any_number_of_ranks},
          {"ranks that are given no seed choose one together", 2, chooses_one_seed},
          {"a seed that some ranks are given is used by all", 3, shares_requested_seed},
          {"different seeds are refused by every rank", 2, refuses_two_seeds}};
}

}  // namespace course
