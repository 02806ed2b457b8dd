// Lesson 04: runs each step of the device API, checks it against the CPU and shows its cost, and
// then traces light with it.
#include <string>
#include <vector>

#include "checks/statistics.hpp"
#include "curand_device.hpp"
#include "application/path_tracer.hpp"
#include "program/lesson.hpp"
#include "steps/traps.hpp"

namespace {

using namespace course;
using namespace curand_device;

// For the counts and the findings, which a card does not print.
void explain_in_practice(const Lesson& lesson, const std::string& text) {
  if (practice::active) lesson.explain(text);
}

void show_positions(Lesson& lesson) {
  lesson.section("Step 1: seed, subsequence and offset, with XORWOW");
  lesson.explain(
      "A state is a generator's memory of where it is, and curand_init(seed, subsequence, offset) "
      "makes one. Here are the first four 32-bit words from four states of XORWOW, cuRAND's "
      "default generator. An offset of 1 skips one word. Another subsequence or seed gives other "
      "words altogether.");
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
  const std::size_t n = Sample(values).size();
  const OneHistory both_fills;
  const auto first = next_values(Memory::gpu, step, n), second = next_values(Memory::gpu, step, n);
  lesson.check("the next fill is new", no_overlap(first, second));
}

void run_state_per_element(Lesson& lesson) {
  lesson.section("Step 2: a state per element");
  lesson.explain(
      "The simplest plan gives every element of the array a state of its own. It works, but the "
      "states take twelve times the memory of the numbers.");
  explain_in_practice(
      lesson,
      "The set-up counts jumps, which are the slow part of curand_init. The fill counts sectors, "
      "which are the pieces of 32 bytes in which a card reads and writes its memory. A warp's 32 "
      "threads store together, so 4 sectors is the least for their 32 floats. The bytes moved add "
      "up the sectors of every load and store. A float needs 4 bytes, and the rest is for states.");
  run_step<Xorwow>(lesson, lesson.n(), 1,
                   [&] { return StatePerElement(lesson.seed(), lesson.n()); });
}

void run_local_copy(Lesson& lesson) {
  lesson.section("Step 3: many draws a thread");
  lesson.explain(
      "A thread that draws many numbers should copy its state into a local variable, which stays "
      "in registers. A state that is used in place goes to memory and back at every draw.");
  explain_in_practice(lesson, "Compare the bytes moved: both versions store their floats alike.");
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

void run_xorwow_pool(Lesson& lesson) {
  lesson.section("Step 4: a pool of states");
  lesson.explain(
      "A pool has only enough states to keep the GPU busy, and each of them fills many elements. "
      "Its memory and its set-up no longer grow with the array.");
  explain_in_practice(
      lesson,
      "Compare the jumps with those of step 2. A thread now stores four floats at once, so a store "
      "is four times as large, and a fill needs a quarter as many.");
  run_pool<Xorwow>(lesson);
}

void run_other_pools(Lesson& lesson) {
  lesson.section("Fine print: a pool of MRG32k3a states");
  lesson.explain(
      "MRG32k3a is another of cuRAND's generators. The same kernel works with its states.");
  explain_in_practice(lesson, "Its set-up jumps too, but only XORWOW's jumps are counted.");
  run_pool<Mrg32k3a>(lesson);
  lesson.section("Fine print: a pool of Philox states");
  lesson.explain(
      "Philox is a third, whose states cost almost nothing to set up. Lesson 06 shows why.");
  run_pool<Philox>(lesson);
}

void run_doubling(Lesson& lesson) {
  lesson.section("Step 5: setting up " + format_count(lesson.n()) + " XORWOW states");
  lesson.explain(
      "curand_init makes each state from nothing. Doubling makes new states from finished ones, "
      "and so has less to do. Both must give the same states.");
  explain_in_practice(
      lesson,
      "Compare the jumps. Doubling spends most of its jumps on tables, from which it "
      "then looks the new states up. A block waits at one barrier for its table.");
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

void check_estimate(Lesson& lesson, const std::string& claim, Estimate estimate, double exact) {
  const std::string text =
      format("%.4f +- %.4f, in theory %.4f", estimate.mean, estimate.error_bar, exact);
  lesson.check(claim, all_of({within_error_bar(estimate.mean, exact, estimate.error_bar)}, text));
}

// Small runs are for compute-sanitizer, under which every kernel crawls.
bool is_small_run(const Lesson& lesson) { return lesson.n() < 10'000; }

void check_one_bounce(Lesson& lesson) {
  const unsigned threads = is_small_run(lesson) ? 1 << 13 : 1 << 18;
  start_new_history();  // this experiment has nothing to do with the last, and reuses its seed
  const auto probes = probe_on_gpu(lesson.seed(), Seeding::subsequence_per_pixel, threads);
  lesson.section("Application: a path tracer");
  lesson.explain(
      "A path tracer draws a scene by following rays of light that bounce at random. First we test "
      "one bounce: " +
      format_count(threads) +
      " threads each send a ray up from the floor under a ball. After +- stands the error that "
      "chance explains.");
  check_estimate(lesson, "the share of rays that reach the sky", sky_share(probes),
                 exact_sky_share);

  lesson.explain(
      "To pick a direction, a thread tries random points in a cube until one lies in the ball "
      "inside it. The 32 threads of a warp run that loop together, so all wait for the slowest.");
  const Estimate own = tries_of_slowest(probes, 1), warp = tries_of_slowest(probes, warp_size);
  check_estimate(lesson, "the tries that a thread needs", own, exact_tries);
  check_estimate(lesson, "the tries that its warp makes", warp, exact_tries_of_slowest(warp_size));
  lesson.note("a thread waits for", format("%.0f%% of the loop", 100 * (1 - own.mean / warp.mean)));
}

Shot shot_for(const Lesson& lesson) {
  constexpr Shot full{440, 300, 12}, modest{220, 150, 4}, tiny{44, 30, 2};
  if (lesson.wants_picture()) return full;
  if (is_small_run(lesson)) return tiny;
  return practice::active ? modest : full;
}

void render_scene(Lesson& lesson) {
  constexpr Seeding sound = Seeding::subsequence_per_pixel;
  const Shot shot = shot_for(lesson);
  lesson.explain(format(
      "Now the whole scene, with %u rays for each of %u x %u pixels. --picture FILE shows it.",
      shot.rays_per_pixel, shot.width, shot.height));
  std::vector<float> image;
  lesson.set_up_cost("render, with the copy back",
                     [&] { image = render_on_gpu(lesson.seed(), sound, shot); });
  // A card rounds a little differently, so a ray that grazes a ball may take another path there.
  const double alike = share_alike(image, render_on_cpu(lesson.seed(), sound, shot));
  lesson.check("the CPU renders the same image",
               verdict(alike > 0.95, format("%.2f%% of it alike", 100 * alike), "over 95%"));
  // Asked here, so that the findings which the traps expect can hide no earlier one.
  if (practice::active) lesson.check("findings so far", no_findings());
  lesson.plot("width", shot.width);
  lesson.plot("sound", image);
}

void show_same_state(Lesson& lesson) {
  constexpr Seeding broken = Seeding::same_for_every_pixel;
  lesson.section("A trap: the same state in every thread");
  lesson.explain(
      "Here the thread's number is left out of curand_init. All threads then send the same ray, so "
      "either all of them reach the sky or none does.");
  explain_in_practice(
      lesson, "The practice GPU also sees the mistake itself. Its report is called a finding.");
  const Estimate copied = sky_share(probe_on_gpu(lesson.seed(), broken, 1024));
  lesson.check_rejects("the share that reaches the sky",
                       within_error_bar(copied.mean, exact_sky_share, copied.error_bar));
  if (lesson.wants_picture()) {
    lesson.plot("broken", render_on_gpu(lesson.seed(), broken, shot_for(lesson)));
  }
  lesson.check_finds("threads repeat each other", "repeat");
}

void show_seeding_mistakes(Lesson& lesson) {
  lesson.section("A trap: telling threads apart by seed or by offset");
  lesson.explain(
      "Each of 1,000 threads needs numbers of its own. With a subsequence each, about half of "
      "their second words are odd, as chance demands. With the thread's number as the seed, far "
      "too many are. With it as the offset, neighbours draw the same words, one step apart.");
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

void show_forgotten_write_back(Lesson& lesson) {
  lesson.section("A trap: the state is never written back");
  lesson.explain(
      "This is step 2's kernel without its last line. One launch of it passes every test, but the "
      "next launch gives the same array.");
  constexpr std::size_t n = 2000;
  StatePool<Xorwow> pool(lesson.seed(), n);
  const OneHistory both_launches;
  const auto first = draw_without_write_back(pool.states(), n);
  lesson.check("one launch looks uniform", looks_uniform(first));
  lesson.check_rejects("the next launch is not new",
                       no_overlap(first, draw_without_write_back(pool.states(), n)));
  lesson.check_finds("a launch repeats the last", "repeat");
}

void run(Lesson& lesson) {
  require_sound_seed<Mrg32k3a>(lesson.seed());
  lesson.begin(sizeof(Xorwow) + 2 * sizeof(float), sizeof(Xorwow) + sizeof(float));
  show_positions(lesson);
  run_state_per_element(lesson);
  run_local_copy(lesson);
  run_xorwow_pool(lesson);
  run_doubling(lesson);
  check_one_bounce(lesson);
  render_scene(lesson);
  show_same_state(lesson);
  show_seeding_mistakes(lesson);
  show_forgotten_write_back(lesson);
  run_other_pools(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("04_curand_device", "cuRAND inside your own kernels", /*n_on_card=*/10'000'000,
                /*n_in_practice=*/100'000)
      .run(argc, argv, run);
}
