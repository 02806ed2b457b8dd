#include "draws.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "checks/format.hpp"
#include "counts.hpp"
#include "ending.hpp"
#include "findings.hpp"
#include "order.hpp"
#include "practice/hooks.hpp"
#include "thrust.hpp"
#include "word_table.hpp"

namespace practice {
namespace {

using course::format_count;

// The first call of curand_init in a launch.
struct SetUp {
  Generator generator;
  std::uint64_t seed, subsequence, offset;
  Work work;
  Trace trace;
};

// How each call of curand_init in the running launch compares with the last one that had the same
// subsequence. Threads in different subsequences are far apart, whatever their seeds.
struct Seeding {
  std::unordered_map<std::uint64_t, std::pair<std::uint64_t, std::uint64_t>> seed_and_thread;
  std::uint64_t pairs = 0, neighbours = 0;
  std::string example;
  Trace trace{};
};

History history = History::until_forgotten;
WordTable words;
std::vector<SetUp> set_ups;
Seeding seeding;
std::vector<std::pair<Stretch, Work>> stretches;

// Thrust's sums run as one loop. There, each call of curand_init counts as a new thread.
ThreadFacts in_sum;
std::uint64_t calls_in_sum = 0;

ThreadFacts& drawer() { return now.thread != nullptr ? *now.thread : in_sum; }
std::uint64_t drawer_number() {
  return now.thread != nullptr ? thread_in_grid() : std::max<std::uint64_t>(calls_in_sum, 1) - 1;
}

std::string name_drawer(std::uint64_t number) {
  return now.thread != nullptr ? name_thread(number)
                               : "the call for element " + format_count(number);
}

std::string name_this_drawer() { return "T" + name_drawer(drawer_number()).substr(1); }

bool is_watched() {
  if (mode == Mode::kernel) return true;
  if (!in_thrust_sum()) return false;
  const Lock lock;
  begin_thrust_work();
  return true;
}

// SplitMix64's finaliser.
std::uint64_t mixed(std::uint64_t z) {
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

const char* name_of(Generator generator) {
  constexpr const char* names[] = {"XORWOW",
                                   "MRG32k3a",
                                   "Philox",
                                   "MTGP32",
                                   "the stand-in's state",
                                   "gpurand::engine",
                                   "gpurand::quick_engine"};
  return names[static_cast<int>(generator)];
}

constexpr unsigned many_words = (1 << 14) - 1;  // Drawer counts no further

std::string name_word(std::uint64_t words_before) {
  return words_before < many_words ? "word " + format_count(words_before) : "a late word";
}

// The latest two set-ups that had the same seed.
std::optional<std::pair<SetUp, SetUp>> twin_set_ups(Generator generator) {
  for (auto later = set_ups.rbegin(); later != set_ups.rend(); ++later) {
    const auto earlier = std::find_if(later + 1, set_ups.rend(), [&](const SetUp& other) {
      return other.generator == generator && later->generator == generator &&
             other.seed == later->seed;
    });
    if (earlier != set_ups.rend()) return {{*earlier, *later}};
  }
  return std::nullopt;
}

// Fills in the mistake that best explains a word of an earlier launch, and returns the evidence.
std::string diagnose_relaunch(Report& report, Generator generator, bool is_same_place) {
  const auto twins = twin_set_ups(generator);
  if (!twins) {
    const bool is_stateless = generator >= Generator::engine || drawer().has_set_up;
    report.mistake = is_stateless    ? Mistake::set_up_in_kernel
                     : is_same_place ? Mistake::not_written_back
                                     : Mistake::overlap;
    if (!drawer().has_set_up) return "";
    return " Both had seed " + std::to_string(drawer().seed) + " and subsequence " +
           std::to_string(drawer().subsequence) + ".";
  }
  const auto& [earlier, later] = *twins;
  const std::string first_line = line_of(earlier.trace), line = line_of(later.trace);
  std::string evidence = " curand_init got seed " + std::to_string(later.seed) +
                         " both times, at " +
                         (first_line == line ? line : first_line + " and " + line);
  if (earlier.offset != later.offset) {
    report.mistake = Mistake::offset_as_seed;
    return evidence + ", with offsets " + format_count(earlier.offset) + " and " +
           format_count(later.offset) + ".";
  }
  report.mistake = drawer().has_set_up ? Mistake::set_up_in_kernel : Mistake::same_seed_twice;
  return evidence + ".";
}

void report_repeat(Generator generator, Drawer earlier, Drawer me) {
  Report* report = first_instance(Mistake::same_start,
                                  set_ups.empty() ? nullptr : &record_of(set_ups.back().work));
  if (report == nullptr) return;
  report->line = line_of(trace_here());
  report->what = name_this_drawer() + " repeats a random number. Its " +
                 name_word(me.words_before) + " from " + name_of(generator) + " equals " +
                 name_word(earlier.words_before);
  if (earlier.work != me.work) {
    const WorkRecord& work = record_of(earlier.work);
    report->what += " of thread " + format_count(earlier.thread) + " in an earlier launch (" +
                    work.name + line_after(", at ", work.trace) + ").";
    report->what += diagnose_relaunch(*report, generator, earlier.words_before == me.words_before);
  } else if (earlier.thread == me.thread) {
    report->mistake = Mistake::own_words_again;
    report->what += ".";
  } else {
    if (earlier.words_before != me.words_before) report->mistake = Mistake::overlap;
    if (generator >= Generator::engine) report->mistake = Mistake::same_item;
    report->what += " of " + name_drawer(earlier.thread) + ".";
  }
}

// Seeds such as seed + id, or seed + (id << 32).
bool are_neighbours(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t distance = std::max(a, b) - std::min(a, b);
  return distance >> __builtin_ctzll(distance) < 1 << 16;
}

}  // namespace

void drew(Generator generator, std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d,
          unsigned count) {
  if (!is_watched()) return;
  const std::uint64_t sequence =
      mixed(b + mixed(c + mixed(d + mixed(static_cast<unsigned>(generator) + 1))));
  const bool was_sampling = words.is_sampling();
  for (unsigned i = 0; i < count; ++i) {
    take_step();
    ++counted.words;
    Drawer me{};
    me.work = last_work() % (1 << 22);
    me.thread = drawer_number() % (1 << 28);
    me.words_before = std::min(drawer().words_drawn++, many_words) & many_words;
    if (const Drawer* earlier = words.note(mixed(sequence + a + i), me)) {
      report_repeat(generator, *earlier, me);
    }
  }
  if (words.is_sampling() && !was_sampling && !findings_are_collected()) {
    remark("over " + format_count(WordTable::most_words) +
           " words were drawn. From here on it compares only a sample of them, so it may miss a "
           "short repeat.");
  }
}

void set_up(Generator generator, std::uint64_t seed, std::uint64_t subsequence,
            std::uint64_t offset) {
  if (!is_watched()) return;
  if (now.thread == nullptr) in_sum = {}, ++calls_in_sum;
  drawer().has_set_up = true;
  drawer().seed = seed;
  drawer().subsequence = subsequence;
  if (set_ups.empty() || set_ups.back().work != last_work()) {
    set_ups.push_back({generator, seed, subsequence, offset, last_work(), trace_here()});
  }
  // Philox scrambles the key, so any seeds will do.
  if (generator == Generator::philox || generator == Generator::jumping_engine) return;
  const std::pair mine(seed, drawer_number());
  const auto [other_seed, other] =
      std::exchange(seeding.seed_and_thread.try_emplace(subsequence, mine).first->second, mine);
  if (other == drawer_number() || other_seed == seed) return;
  ++seeding.pairs;
  if (!are_neighbours(seed, other_seed) || seeding.neighbours++ > 0) return;
  seeding.trace = trace_here();
  seeding.example = name_this_drawer() + " sets up " + name_of(generator) + " with seed " +
                    std::to_string(seed) + ", and " + name_drawer(other) + " with seed " +
                    std::to_string(other_seed) + ". Both use subsequence " +
                    std::to_string(subsequence) + ".";
}

void begin_drawing() {
  if (history == History::one_launch) forget_draws();
  seeding = {};
  calls_in_sum = 0;
}

// Among well-scrambled seeds, a few neighbours turn up by chance.
void judge_seeds() {
  const Seeding seen = std::exchange(seeding, {});
  if (2 * seen.neighbours <= seen.pairs) return;
  if (Report* report = first_instance(Mistake::neighbouring_seeds)) {
    report->line = line_of(seen.trace);
    report->what = seen.example;
    report->instances = seen.neighbours;
  }
}

void watch_stretch(const Stretch& stretch) {
  if (history == History::one_launch || stretch.count == 0) return;
  const auto is_same_sequence = [&](const Stretch& other) {
    return other.type == stretch.type && other.ordering == stretch.ordering &&
           other.seed == stretch.seed;
  };
  for (const auto& [other, work] : stretches) {
    const bool overlaps =
        stretch.first - other.first < other.count || other.first - stretch.first < stretch.count;
    if (!is_same_sequence(other) || !overlaps) continue;
    const bool is_shifted = stretch.first != other.first;
    if (Report* report =
            first_instance(is_shifted ? Mistake::offset_as_seed : Mistake::same_seed_twice)) {
      report->line = line_of(record_of(last_work()).trace);
      report->what = "The generator has seed " + std::to_string(stretch.seed) +
                     " and stands at offset " + format_count(stretch.first) +
                     ". One with the same seed already gave " + format_count(other.count) +
                     " values from offset " + format_count(other.first) + ", at " +
                     line_of(record_of(work).trace) + ".";
    }
    return;
  }
  for (auto& [other, work] : stretches) {
    if (!is_same_sequence(other) || other.first + other.count != stretch.first) continue;
    other.count += stretch.count;
    return;
  }
  stretches.emplace_back(stretch, last_work());
}

History set_history(History next) {
  const Lock lock;
  forget_draws();
  return std::exchange(history, next);
}

void forget_draws() {
  const Lock lock;
  words.clear();
  set_ups.clear();
  stretches.clear();
}

}  // namespace practice
