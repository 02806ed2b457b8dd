// Runs, checks and measures the steps of lesson 04, in the order of its page.
// Run it in the course's top folder:  ./course run 04
#include "application/comparison.hpp"
#include "checks/statistics.hpp"
#include "curand_device.hpp"
#include "program/lesson.hpp"
#include "steps/traps.hpp"

namespace {

using namespace course;
using namespace curand_device;

void step_1_positions(Lesson& lesson) {
  lesson.section("Step 1: seed, subsequence and offset",
                 "An offset of 1 skips a word, and another subsequence or seed gives other words.");
  const std::uint64_t seed = lesson.seed();
  constexpr std::size_t n = 4;
  const auto show = [&](const std::string& label, Position at) {
    const auto words = gpu_output<std::uint32_t>(
        n, [&](std::uint32_t* out, std::size_t) { words_at<Xorwow>(at, out, n); });
    lesson.note(label, format("%08x %08x %08x %08x", words[0], words[1], words[2], words[3]));
    lesson.check("  equals the CPU reference", equal_values(words, reference_words<Xorwow>(at, n)));
  };
  show("curand_init(seed, 0, 0)", {seed, 0, 0});
  show("curand_init(seed, 0, 1)", {seed, 0, 1});
  show("curand_init(seed, 1, 0)", {seed, 1, 0});
  show("curand_init(seed + 1, 0, 0)", {seed + 1, 0, 0});
}

// make() returns a step that has this many states, each of which fills `group` elements in turn.
template <class State, class Make>
void run_step(Lesson& lesson, std::size_t states, unsigned group, Make make) {
  lesson.note(format_count(states) + " states",
              format_bytes(static_cast<double>(states) * sizeof(State)));
  const auto values =
      next_values(Memory::cpu, Reference<State>(lesson.seed(), states, group), lesson.n());
  lesson.gpu_step(make, values);
  lesson.check("stays in its interval", in_range(values, above_zero_to_one));
  lesson.check("looks uniform", looks_uniform(values));

  auto step = make();
  const std::size_t n = Sample(values).size();  // as many as a statistical check looks at
  const OneHistory both_fills;                  // the practice GPU compares their draws too
  const auto first = next_values(Memory::gpu, step, n), second = next_values(Memory::gpu, step, n);
  lesson.check("the next fill is new", no_overlap(first, second));
}

void step_2_state_per_element(Lesson& lesson) {
  lesson.section("Step 2: a state for each element",
                 "For each float of 4 bytes, a state of 48 bytes is read and written back.");
  run_step<Xorwow>(lesson, lesson.n(), 1,
                   [&] { return StatePerElement(lesson.seed(), lesson.n()); });
}

void step_3_local_copy(Lesson& lesson) {
  lesson.section("Step 3: many draws from a local copy",
                 "A state in place goes to memory at every draw, and a local copy just twice.");
  const std::size_t n = lesson.n(), count = pool_size_for_card(states_to_store);
  const auto expected = next_values(Memory::cpu, Reference<Xorwow>(lesson.seed(), count, 1), n);
  const auto run = [&](const std::string& name, auto fill) {
    const DeviceArray<Xorwow> states(count);
    init_per_state(lesson.seed(), states.data(), count);
    const auto launch = [&](float* out, std::size_t) {
      fill(states.data(), count, out, n, nullptr);
    };
    lesson.check(name + " equals the CPU", equal_values(gpu_output<float>(n, launch), expected));
    const DeviceArray<float> out(n);
    lesson.cost(name, [&] { launch(out.data(), n); }, static_cast<double>(n), out.data());
  };
  run("state in place", fill_in_place);
  run("local copy", fill_local_copy);
}

template <class State>
void run_pool(Lesson& lesson) {
  const std::size_t size = pool_size_for_card(states_to_fill<State>);
  run_step<State>(lesson, size, pool_group, [&] { return StatePool<State>(lesson.seed(), size); });
}

void step_4_pool(Lesson& lesson) {
  lesson.section("Step 4: a pool",
                 "A few states fill any array, so they take less memory and set-up than step 2's.");
  run_pool<Xorwow>(lesson);
}

void step_5_doubling(Lesson& lesson) {
  lesson.section("Step 5: set-up by doubling",
                 "Doubling makes new states from finished ones, and so needs fewer slow jumps.");
  const std::size_t n = lesson.n();
  const auto run = [&](const std::string& name, auto init) {
    const DeviceArray<Xorwow> states(n);
    CUDA_CHECK(cudaMemset(states.data(), poison_byte, states.bytes()));
    lesson.cost(
        name, [&] { init(lesson.seed(), states.data(), n, nullptr); }, static_cast<double>(n));
    // The fifth draw depends on every word of a state.
    std::vector<float> draws;
    for (int draw = 0; draw < 5; ++draw) {
      draws = gpu_output<float>(n, [&](float* out, std::size_t) {
        if (n > 0) fill_local_copy(states.data(), n, out, n);
      });
    }
    return draws;
  };
  const auto expected = run("curand_init for each", init_per_state<Xorwow>);
  const auto seen = run("doubling", init_doubling);
  lesson.check("both give the same fifth draws", equal_values(seen, expected));
}

void application(Lesson& lesson) {
  lesson.section("Application: one bounce of a path tracer",
                 "Threads try points until one lies in a ball, and a warp waits for its slowest.");
  check_one_bounce(lesson);
  lesson.section("Application: the whole scene", "The option --picture FILE draws it.");
  render_scene(lesson);
}

void trap_same_state(Lesson& lesson) {
  lesson.section("The trap: the same state in every thread",
                 "All threads send the same ray, so either all reach the sky or none does.");
  constexpr Seeding broken = Seeding::same_for_every_pixel;
  const Estimate copied = sky_share(probe_on_gpu(lesson.seed(), broken, 1024));
  lesson.check_rejects("the share that reaches the sky",
                       within_error_bar(copied.mean, exact_sky_share, copied.error_bar));
  if (lesson.wants_picture()) {
    lesson.plot("broken", render_on_gpu(lesson.seed(), broken, shot_for(lesson)));
  }
  lesson.check_finds("threads repeat each other", "repeat");
}

void trap_seed_or_offset(Lesson& lesson) {
  lesson.section("The trap: telling threads apart by seed or by offset",
                 "Seeds 0 to 999 make too many second words odd, and offsets repeat words.");
  constexpr unsigned threads = 1000, words = 100;
  const auto draw = [](ToldApart how) {
    start_new_history();
    return words_of_threads(how, threads, words);
  };
  const auto half_are_odd = [](const std::vector<std::uint32_t>& drawn) {
    std::uint64_t odd = 0;
    for (std::size_t thread = 0; thread < threads; ++thread) odd += drawn[thread * words + 1] % 2;
    return share_matches(odd, threads, 0.5);
  };
  lesson.check("by subsequence: half of the words are odd",
               half_are_odd(draw(ToldApart::by_subsequence)));
  lesson.check_rejects("by seed", half_are_odd(draw(ToldApart::by_seed)));
  lesson.check_finds("neighbouring seeds", "seeding");

  const auto drawn = draw(ToldApart::by_offset);
  const std::vector<std::uint32_t> first(&drawn[0], &drawn[words]);
  const std::vector<std::uint32_t> second(&drawn[words], &drawn[words] + words);
  lesson.check_rejects("by offset", no_overlap(first, second));
  lesson.check_finds("threads run into each other", "repeat");
}

void trap_no_write_back(Lesson& lesson) {
  lesson.section("The trap: the state is never written back",
                 "One launch passes every test, but the next launch gives the same array.");
  constexpr std::size_t n = 2000;
  StatePool<Xorwow> pool(lesson.seed(), n);
  const OneHistory both_launches;
  const auto first = draw_without_write_back(pool.states(), n);
  lesson.check("one launch looks uniform", looks_uniform(first));
  lesson.check_rejects("the next launch is not new",
                       no_overlap(first, draw_without_write_back(pool.states(), n)));
  lesson.check_finds("a launch repeats the last", "repeat");
}

void fine_print(Lesson& lesson) {
  lesson.section("Fine print: a pool of MRG32k3a states",
                 "Step 4's kernel works with the states of cuRAND's other generators too.");
  run_pool<Mrg32k3a>(lesson);
  lesson.section("Fine print: a pool of Philox states",
                 "These states cost almost nothing to set up, and lesson 06 shows why.");
  run_pool<Philox>(lesson);
}

void run_lesson(Lesson& lesson) {
  require_sound_seed<Mrg32k3a>(lesson.seed());
  lesson.begin(sizeof(Xorwow) + 2 * sizeof(float), sizeof(Xorwow) + sizeof(float));
  if (lesson.runs_step(1)) step_1_positions(lesson);
  if (lesson.runs_step(2)) step_2_state_per_element(lesson);
  if (lesson.runs_step(3)) step_3_local_copy(lesson);
  if (lesson.runs_step(4)) step_4_pool(lesson);
  if (lesson.runs_step(5)) step_5_doubling(lesson);
  if (!lesson.runs_all()) return;
  application(lesson);
  trap_same_state(lesson);
  trap_seed_or_offset(lesson);
  trap_no_write_back(lesson);
  fine_print(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("04_curand_device", "cuRAND inside your own kernels", /*steps=*/5,
                /*n_on_card=*/10'000'000, /*n_in_practice=*/100'000)
      .run(argc, argv, run_lesson);
}
