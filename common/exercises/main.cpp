// Where every exercise and solution starts: runs the checks, and explains the first failure.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <optional>
#include <string>

#include "about.hpp"
#include "checker.hpp"
#include "gpu/device.hpp"
#include "map_views.hpp"
#include "program/options.hpp"
#include "program/picture.hpp"
#include "watchdog.hpp"

namespace course {
namespace {

// Zero is awkward for many generators, and the last seed needs all 64 bits.
constexpr Seed seeds[] = {1234, 0, 20111115, 0xfedcba9876543210};

// Only ends an endless loop: a right answer needs a small part of it. 0 is no limit.
unsigned time_limit() {
  const char* setting = std::getenv("COURSE_CHECK_SECONDS");
  return setting != nullptr ? static_cast<unsigned>(std::strtoul(setting, nullptr, 10)) : 20;
}

// Built for a card that is not there, an exercise gets as far as its first call of CUDA.
bool lacked_card(const Verdict& result) {
  return !practice::active && !gpu().usable() &&
         result.seen.find(cudaGetErrorString(gpu().status)) != std::string::npos;
}

// Runs `judge`, and explains a failure. `details` follows what was expected, and `advice` ends it.
int try_claim(const char* claim, const std::function<Verdict()>& judge, const std::string& details,
              const std::string& advice) {
  const std::string before = format("FAIL  %s\n      saw       ", claim);
  const auto after = [&](const std::string& expected) {
    return "\n      expected  " + expected + "\n" + details;
  };
  const Watchdog watchdog(time_limit(), before, after("the code to return"), advice);
  start_new_history();
  kept_map().reset();
  Verdict result = verdict_of(judge);
  const std::vector<practice::Finding>& found = findings();
  if (result.passed() && found.empty()) return success;
  if (lacked_card(result)) {
    std::printf("This build of %s needs a card: %s\n", about.name, gpu().problem().c_str());
    return gpu_required() ? int{failed_check} : skip_status;
  }
  if (result.passed()) {
    result = verdict(false, "values that pass, but also the mistake below",
                     "no finding from the practice GPU");
  } else if (!result.failed()) {
    result.expected = "enough values to judge";
  }
  std::fputs((before + result.seen + after(result.expected) + take_remark()).c_str(), stdout);
  if (const std::optional<Map>& map = kept_map(); map && map->first_difference()) {
    std::fputs(small_map(*map).c_str(), stdout);
    if (practice::active) {
      std::printf("      To draw it in full: ./course check %s --picture map.png\n", about.name);
    }
    if (found.empty()) std::puts("");
  }
  print_findings(found);
  std::fputs(advice.c_str(), stdout);
  return failed_check;
}

int try_check(const Check& check) {
  if (!check.judge) {
    std::printf("skip  %s (only the practice GPU can tell)\n", check.claim);
    return success;
  }
  for (const Seed seed : seeds) {
    const int status = try_claim(
        check.claim, [&] { return check.judge(seed); },
        format("      seed      %" PRIu64 "\n", seed),
        format("Open hint %d in %s\n", check.hint, about.readme));
    if (status != success) return status;
  }
  std::printf("pass  %s\n%s", check.claim, take_remark().c_str());
  return success;
}

int run_checks() {
  const std::string place = practice::active ? "the practice GPU"
                            : gpu().usable() ? gpu().name()
                                             : "the CPU";
  std::printf("%s, on %s\n", about.name, place.c_str());
  int stage = 0;
  for (const Check& check : checks()) {
    if (check.opens_stage != nullptr) {
      std::printf("Stage %d of %d: %s\n", ++stage, about.stages, check.opens_stage);
    }
    if (const int status = try_check(check); status != success) return status;
  }
  if (stage == about.stages) return success;
  std::printf("check.cpp has %d stages, but CMakeLists.txt says %d\n", stage, about.stages);
  return bad_input;
}

// An exercise is solved with or without its picture, so only a file that was asked for must be
// written.
int draw(const char* script, const std::string& file, bool asked_for,
         const std::function<void(Picture&)>& add_data) {
  try {
    Picture picture(script, file);
    add_data(picture);
    picture.save();
    std::printf("Your picture is %s\n", file.c_str());
  } catch (const std::exception& error) {
    std::printf("There is no picture: %s\n", error.what());
    if (asked_for) return bad_input;
  }
  return success;
}

int finish_lab(const std::string& file, bool asked_for) {
  std::printf("All %d stages are passed.\n\n", about.stages);
  PictureData data;
  const auto last_run = [&] {
    data = about.finale();
    return verdict(true, "", "");
  };
  if (const int status = try_claim("the last run ends", last_run, "", ""); status != success) {
    return status;
  }
  return draw(about.picture_script, file, asked_for, [&](Picture& picture) {
    for (const auto& [name, values] : data) picture.add(name, values);
  });
}

int draw_map(const std::string& file) {
  const std::optional<Map>& map = kept_map();
  if (!map) {
    std::puts("There is no picture, because the last check had no expected array to draw.");
    return success;
  }
  return draw(COURSE_MAP_PICTURE, file, true, [&](Picture& picture) { add_map(picture, *map); });
}

// check.py names a file, whose existence then tells it that a card would have something to run.
void tell_of_device_work() {
  const char* file = std::getenv("COURSE_DEVICE_WORK");
  if (file != nullptr && practice::last_work() > 0) std::ofstream(file) << practice::last_work();
}

}  // namespace
}  // namespace course

// The linker sends the start of the program here, so that an answer may have a main() too.
int checker_main(int argc, char** argv) asm("__wrap_main");

// The argument names the file for a picture. Without one, a lab draws beside the program.
int checker_main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // so that a crash loses no line
  practice::collect_findings(practice::History::until_forgotten);
  const int status = course::run_checks();
  course::tell_of_device_work();
  if (status == course::success && course::about.stages != 0) {
    return course::finish_lab(argc > 1 ? argv[1] : std::string(argv[0]) + ".png", argc > 1);
  }
  return argc > 1 && course::draw_map(argv[1]) != course::success ? int{course::bad_input} : status;
}
