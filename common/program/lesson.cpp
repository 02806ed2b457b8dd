#include "program/lesson.hpp"

#include <unistd.h>

#include <cstdio>

#include "gpu/device.hpp"
#include "gpu/free_memory.hpp"

namespace course {
namespace {

void print_row(const char* mark, const std::string& label, const std::string& text) {
  std::printf("  %-5s %-42s %s\n", mark, label.c_str(), text.c_str());
  std::fflush(stdout);
}

double share(std::uint64_t part, double whole) { return static_cast<double>(part) / whole; }

std::string describe_fill(const practice::Counts& counts, double values) {
  const practice::Traffic& stores = counts.stores_to_array;
  const auto requests = static_cast<double>(stores.requests);
  constexpr double sector_bytes = 32;
  return format("%.1f sectors for each store of %.0f bytes; %.1f bytes moved for each value",
                share(stores.sectors, requests), share(stores.bytes, requests),
                sector_bytes * share(counts.loads.sectors + counts.stores.sectors, values));
}

std::string describe_work(const practice::Counts& counts) {
  std::string text = format_count(counts.threads) + (counts.threads == 1 ? " thread" : " threads");
  if (counts.words > 0) text += ", " + format_count(counts.words) + " words drawn";
  if (counts.jumps > 0) text += ", " + format_count(counts.jumps) + " jumps";
  if (counts.barriers > 0) text += ", " + format_count(counts.barriers) + " barriers";
  return text;
}

}  // namespace

Lesson::Lesson(const std::string& name, const std::string& subject, unsigned steps,
               std::uint64_t n_on_card, std::uint64_t n_in_practice)
    : options_(name, subject),
      name_(name),
      subject_(subject),
      steps_(steps),
      n_(practice::active ? n_in_practice : n_on_card) {
  options_.add_number("-n,--n", n_, "How many values: 10000000, 1e7, 10M or 2^28");
  options_.add_number("--seed", seed_, "A 64-bit seed, in decimal or as 0x...");
  options_.add_number("--step", step_, format("Run one step alone, from 1 to %u", steps));
  options_.add_flag("--cpu", wants_practice_, "Use the practice GPU, even if there is a card");
  options_.add_text("--picture", picture_file_, "Draw the application, as .png, .svg or .jpg");
}

int Lesson::run(int argc, const char* const* argv, const std::function<void(Lesson&)>& body) {
  arguments_.assign(argv + 1, argv + argc);
  practice::collect_findings(practice::History::until_forgotten);
  return options_.run(argc, argv, [&] {
    if (!runs_all() && (step_ < 1 || step_ > steps_)) {
      throw std::invalid_argument(format("--step: this lesson has steps 1 to %u", steps_));
    }
    if (options_.given("--picture")) {
      if (!runs_all()) throw std::invalid_argument("--picture needs the application: drop --step");
      picture_.emplace(COURSE_ROOT "/" + name_ + "/application/picture.py", picture_file_);
    }
    body(*this);
    if (practice::active) {
      section("The practice GPU watched every kernel");
      check("findings, apart from those shown above", no_findings());
    }
    if (picture_) {
      picture_->save();
      std::printf("\nThe picture is in %s.\n", picture_file_.c_str());
    }
    std::printf("\nChecks: %d passed, %d failed, %d skipped.\n", outcomes_[Verdict::pass],
                outcomes_[Verdict::fail], outcomes_[Verdict::skip]);
    return outcomes_[Verdict::fail] == 0 ? success : failed_check;
  });
}

// That is another build of this lesson, which ./course makes.
void Lesson::hand_over_to_practice_gpu() const {
  std::vector<const char*> command = {COURSE_ROOT "/course", "run", name_.c_str()};
  for (const std::string& argument : arguments_) command.push_back(argument.c_str());
  if (!wants_practice_) command.push_back("--cpu");
  command.push_back(nullptr);
  execv(command[0], const_cast<char* const*>(command.data()));
  throw std::runtime_error("this program needs a card; without one, use ./course run " + name_);
}

void Lesson::begin(double cpu_bytes_per_element, double gpu_bytes_per_element) {
  const auto elements = static_cast<double>(n_);
  require_cpu_memory(elements * cpu_bytes_per_element);  // first, since starting CUDA is slow
  if (!practice::active && (wants_practice_ || !gpu().usable())) {
    if (!wants_practice_ && gpu_required()) {
      throw std::runtime_error("a GPU is required: " + gpu().problem());
    }
    hand_over_to_practice_gpu();
  }
  require_gpu_memory(elements * gpu_bytes_per_element);

  std::printf("%s: %s\nn = %s, seed = %s", name_.c_str(), subject_.c_str(),
              format_count(n_).c_str(), std::to_string(seed_).c_str());
  if (practice::active) {
    std::puts(
        "\nOn the practice GPU, which counts and does not time. A card's speeds are in "
        "docs/results.md.");
  } else {
    std::printf(", on %s\n", gpu().name().c_str());
  }
}

void Lesson::section(const std::string& title, const std::string& explanation) const {
  std::printf("\n%s\n", title.c_str());
  if (!explanation.empty()) std::printf("  %s\n", explanation.c_str());
}

void Lesson::note(const std::string& label, const std::string& text) const {
  print_row("", label, text);
}

void Lesson::check(const std::string& claim, const Verdict& verdict) {
  ++outcomes_[verdict.outcome];
  print_row(verdict.passed() ? "ok" : verdict.failed() ? "FAIL" : "skip", claim, verdict.text());
}

void Lesson::check_rejects(const std::string& mistake, const Verdict& verdict) {
  const std::string claim = "caught: " + mistake;
  if (verdict.failed()) {
    check(claim, course::verdict(true, verdict.text(), ""));
  } else if (verdict.passed()) {
    check(claim, course::verdict(false, verdict.seen, "the check to reject it"));
  } else {
    check(claim, verdict);
  }
}

void Lesson::check_finds(const std::string& mistake, const std::string& kind) {
  if (!practice::active) return;
  Verdict found = finds(kind);
  if (found.passed()) found.seen = found.seen.substr(0, found.seen.find(", at "));
  check("caught: " + mistake, found);
}

void Lesson::count(const std::string& label, const std::string& text) const {
  print_row("count", label, text);
}

void Lesson::cost(const std::string& label, const Work& work, double values,
                  const void* out) const {
  if (!practice::active) return timing(label, median_gpu_seconds(work), values);
  start_new_history();
  const practice::Counts counts = practice::count(work, out);
  start_new_history();
  if (counts.launches == 0) return;
  count(label, counts.stores_to_array.requests > 0 ? describe_fill(counts, values)
                                                   : describe_work(counts));
}

void Lesson::set_up_cost(const std::string& label, const Work& work) const {
  practice::active ? cost(label, work) : timing(label, setup_seconds(work));
}

void Lesson::timing(const std::string& label, double seconds, double values) const {
  std::string text = format_seconds(seconds);
  if (values > 0 && seconds > 0) text += ", " + format_rate(values / seconds);
  print_row("time", label, text);
}

}  // namespace course
