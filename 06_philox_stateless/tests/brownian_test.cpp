#include <random>

#include "application/brownian/checkpoint.hpp"
#include "application/brownian/progress.hpp"
#include "program/files.hpp"
#include "testing/callers.hpp"
#include "testing/scratch_folder.hpp"

using namespace philox_stateless::brownian;

namespace {

Simulation run(std::size_t n, std::uint64_t steps, bool on_gpu = false) {
  Simulation simulation = start_at_origin(7, n);
  advance(simulation, steps, on_gpu);
  return simulation;
}

std::vector<float> coordinates(const Simulation& simulation) {
  std::vector<float> values;
  for (const Particle& p : simulation.particles) values.insert(values.end(), {p.x, p.y, p.z});
  return values;
}

course::Verdict same_place(const Simulation& a, const Simulation& b) {
  return course::equal_values(coordinates(a), coordinates(b));
}

}  // namespace

TEST_CASE("particles diffuse as 2dDt, with independent normal axes") {
  const Simulation simulation = run(10'000, 50);
  CHECK_PASSES(diffuses(simulation.particles, 50));
  CHECK_PASSES(
      course::looks_normal(coordinates(simulation), 0, std::sqrt(2 * diffusion * 50 * time_step)));
}

TEST_CASE("particles that get the same stream at every step do not diffuse") {
  Simulation simulation = start_at_origin(7, 10'000);
  for (int step = 0; step < 2; ++step) step_on_cpu({7, 0, 0}, simulation.particles.data(), 10'000);
  CHECK_REJECTS(diffuses(simulation.particles, 2));
}

TEST_CASE("100 steps equal 50, a restart and 50, but not with the generator left out") {
  const course::ScratchFolder folder;
  save(run(500, 50), folder / "half");
  Simulation resumed = load(folder / "half");
  Simulation forgetful{{7}, resumed.particles};
  advance(resumed, 50, false);
  advance(forgetful, 50, false);
  CHECK_PASSES(same_place(resumed, run(500, 100)));
  CHECK_REJECTS(same_place(forgetful, run(500, 100)));
}

TEST_CASE("a checkpoint of format version 1 opens whole, and goes on to the same bits") {
  // Written by: gpurand_brownian --n 3 --steps 5 --seed 7 --checkpoint version_1.checkpoint
  Simulation stored = load(BROWNIAN_FOLDER "/version_1.checkpoint");
  CHECK(stored.generator.seed == 7);
  CHECK(stored.steps_done() == 5);
  CHECK_PASSES(same_place(stored, run(3, 5)));
  advance(stored, 5, false);
  CHECK_PASSES(same_place(stored, run(3, 10)));
}

TEST_CASE("a damaged checkpoint is refused by name, with the fault") {
  const course::ScratchFolder folder;
  const std::string good = encode(run(3, 5)), path = folder / "run";
  const auto check_refused = [&](const std::string& bytes, const std::string& fault) {
    course::replace_file(path, bytes);
    CHECK_THROWS_WITH(load(path), ("cannot resume from '" + path + "': " + fault).c_str());
  };
  check_refused("", "it is not a Brownian checkpoint");
  check_refused(good.substr(0, good.size() - 1), "it is cut short");
  check_refused(good + "\n", "it has bytes past its end");
  check_refused(std::string(good).replace(50, 1, "?"), "it is damaged: the checksum differs");
  check_refused(std::string(good).replace(8, 1, "\2"),
                "it has format version 2, and this program reads version 1");
}

TEST_CASE("property: a checkpoint survives encoding, and no cut or changed one is accepted") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    Simulation simulation = run(random() % 5, 1);
    simulation.generator = {random(), random()};
    const std::string good = encode(simulation);
    REQUIRE(encode(decode(good)) == good);
    REQUIRE_THROWS_AS(decode(good.substr(0, random() % good.size())), std::invalid_argument);
    std::string changed = good;
    char& byte = changed[random() % changed.size()];
    byte = static_cast<char>(byte ^ static_cast<int>(1 + random() % 255));
    REQUIRE_THROWS_AS(decode(changed), std::invalid_argument);
  }
}

TEST_CASE("a run tells of each step, counted from its very start") {
  Simulation simulation = run(3, 5);
  std::vector<std::uint64_t> told;
  advance(simulation, 3, false, 0, [&](std::uint64_t step) { told.push_back(step); });
  CHECK_PASSES(course::equal_values(told, {6, 7, 8}));
}

TEST_CASE("the time that is left has a unit that suits it") {
  CHECK(rough_duration(45) == "45 s");
  CHECK(rough_duration(2400) == "40 minutes");
  CHECK(rough_duration(36'000) == "10 hours");
  CHECK(rough_duration(864'000) == "10 days");
}

TEST_CASE("a particle id past 32 bits is refused") {
  Particle two[2] = {};
  CHECK_NOTHROW(step_on_cpu({1, 0, max_particles - 2}, two, 2));
  CHECK_THROWS_AS(step_on_cpu({1, 0, max_particles - 1}, two, 2), std::invalid_argument);
}

TEST_CASE("GPU: a run that moves from the GPU to the CPU and back ends on the same bits") {
  Simulation moving = run(1001, 10, true);
  advance(moving, 10, false);
  advance(moving, 10, true);
  CHECK_PASSES(same_place(moving, run(1001, 30)));
}

TEST_CASE("GPU: both cuRAND steps diffuse as 2dDt") {
  const std::size_t n = 10'001;
  const std::uint64_t steps = 20;
  const DeviceArray<Particle> stored(start_at_origin(7, n).particles), anew(stored.to_host());
  StoredStates states(7, n);
  for (std::uint64_t step = 0; step < steps; ++step) {
    states.step(stored.data());
    step_with_curand_philox({7, step, 0}, anew.data(), n);
  }
  CHECK_PASSES(diffuses(stored.to_host(), steps));
  CHECK_PASSES(diffuses(anew.to_host(), steps));
}

TEST_CASE("GPU: stored states give their kicks in the order of the calls, in any CUDA streams") {
  constexpr std::size_t n = 1001;
  const DeviceArray<Particle> origin(start_at_origin(7, n).particles);
  const auto kick = [&](StoredStates& states, float* out, cudaStream_t cuda_stream) {
    CUDA_CHECK(
        cudaMemcpyAsync(out, origin.data(), origin.bytes(), cudaMemcpyDeviceToDevice, cuda_stream));
    states.step(reinterpret_cast<Particle*>(out), cuda_stream);
  };
  CHECK_PASSES(course::keeps_order_of_calls(4 * n, [] { return StoredStates(7, n); }, kick));
}

TEST_CASE("GPU: no step reports an allocation that the caller failed before it") {
  constexpr std::size_t n = 100;
  const DeviceArray<Particle> particles(start_at_origin(7, n).particles);
  course::fail_an_allocation();
  StoredStates states(7, n);
  course::fail_an_allocation();
  CHECK_NOTHROW(states.step(particles.data()));
  course::fail_an_allocation();
  CHECK_NOTHROW(step_with_curand_philox({7}, particles.data(), n));
  course::fail_an_allocation();
  CHECK_PASSES(same_place(run(n, 3, true), run(n, 3)));
}
