// Runs a Brownian simulation that can be stopped at any moment and resumed on any machine.
#include <algorithm>
#include <filesystem>
#include <optional>

#include "program.hpp"
#include "program/files.hpp"
#include "progress.hpp"

using namespace philox_stateless::brownian;

namespace {

// The file decides the seed and the size. A command line that says otherwise is a mistake.
Simulation resume(const std::string& path, const Settings& settings,
                  const course::Options& options) {
  Simulation simulation = load(path);
  const auto refuse = [&](const char* what, std::uint64_t stored, const char* option) {
    throw std::invalid_argument(
        course::format("'%s' has %s %s, which contradicts %s: change that, or name another file",
                       path.c_str(), what, std::to_string(stored).c_str(), option));
  };
  if (options.given("--seed") && settings.seed != simulation.generator.seed) {
    refuse("seed", simulation.generator.seed, "--seed");
  }
  if (options.given("--n") && settings.n != simulation.particles.size()) {
    refuse("a particle count of", simulation.particles.size(), "--n");
  }
  if (settings.steps < simulation.steps_done()) {
    refuse("reached step", simulation.steps_done(), "--steps");
  }
  std::printf("resumed at step %s\n", course::format_count(simulation.steps_done()).c_str());
  return simulation;
}

}  // namespace

int main(int argc, char** argv) {
  course::Options options("gpurand_brownian",
                          "Brownian dynamics with noise keyed by particle and step");
  Settings settings;
  settings.add_to(options);
  std::string checkpoint;
  std::uint64_t every = 1000;
  options.add_text("--checkpoint", checkpoint,
                   "Resume from this file if it exists, and save to it");
  options.add_number("--every", every, "Steps between checkpoints");

  return options.run(argc, argv, [&] {
    settings.require_possible();
    if (every == 0) throw std::invalid_argument("--every must be at least 1");
    const bool saving = options.given("--checkpoint");
    std::optional<course::FileClaim> claim;  // or two runs would save over each other
    if (saving) {
      course::require_writable(checkpoint);
      claim.emplace(checkpoint);
    }

    Simulation simulation = saving && std::filesystem::exists(checkpoint)
                                ? resume(checkpoint, settings, options)
                                : start_at_origin(settings.seed, settings.n);
    const bool on_gpu = settings.on_gpu();
    if (on_gpu)
      course::require_gpu_memory(
          static_cast<double>(sizeof(Particle) * simulation.particles.size()));
    Progress progress(simulation.steps_done(), settings.steps);
    const auto show_progress = [&](std::uint64_t step) { progress.reached(step); };
    do {
      const std::uint64_t left = settings.steps - simulation.steps_done();
      advance(simulation, saving ? std::min(every, left) : left, on_gpu, 0, show_progress);
      if (saving) save(simulation, checkpoint);
    } while (simulation.steps_done() < settings.steps);
    return report(simulation, on_gpu);
  });
}
