// Lesson 04: cuRAND's device API.
#include "curand_device.hpp"

#include "fill.hpp"

namespace bench {
namespace {

using namespace curand_device;

template <class State>
std::size_t size_to_fill() {
  return pool_size_for_card(states_to_fill<State>);
}

// One of 3_local_copy.cu's two kernels, over the states of a pool.
struct OverPool {
  decltype(fill_in_place)* kernel;
  StatePool<Xorwow> pool{seed, size_to_fill<Xorwow>()};

  void fill(float* out, std::size_t n) { kernel(pool.states(), pool.size(), out, n, nullptr); }
  std::size_t state_bytes() const { return pool.state_bytes(); }
};

// The first `count` values need no more states than one for each group of them.
template <class State>
auto reference_of_pool(unsigned group) {
  return [group](std::size_t count) {
    const std::size_t states = std::min(size_to_fill<State>(), count / group + 1);
    return first_values(Reference<State>(seed, states, group), count);
  };
}

template <class State>
Fill<float> pool(const char* method) {
  return {method, [](std::size_t) { return filler(StatePool<State>(seed, size_to_fill<State>())); },
          reference_of_pool<State>(pool_group), course::above_zero_to_one};
}

Fill<float> over_pool(const char* method, decltype(fill_in_place)* kernel) {
  return {method, [kernel](std::size_t) { return filler(OverPool{kernel}); },
          reference_of_pool<Xorwow>(1), course::above_zero_to_one};
}

Fill<float> state_per_element() {
  Fill<float> fill{
      "state_per_element", [](std::size_t n) { return filler(StatePerElement(seed, n)); },
      [](std::size_t count) { return first_values(Reference<Xorwow>(seed, count, 1), count); },
      course::above_zero_to_one};
  fill.large_in_quick_run = false;  // 13 GB of states
  return fill;
}

template <class State, void (*Init)(std::uint64_t, State*, std::size_t, cudaStream_t)>
Trial init_states(std::size_t n) {
  const Array<State> states(Memory::gpu, n);
  Trial trial;
  trial.call = [states] { Init(seed, states.data(), states.size(), nullptr); };
  trial.state_bytes = states.bytes();
  trial.call();
  require("within the array", states.guards_intact());

  constexpr std::size_t gaps = 32;  // between the states that are checked, from first to last
  for (std::size_t k = 0; k <= gaps; ++k) {
    const std::size_t i = (n - 1) * k / gaps;
    State state = states.slice(i, 1)[0];
    std::vector<std::uint32_t> words(8);
    for (std::uint32_t& word : words) word = curand(&state);
    require("the words of state " + std::to_string(i),
            course::equal_values(words, reference_words<State>({seed, i, 0}, words.size())));
  }
  return trial;
}

template <class State>
Trial one_thread(std::size_t n) {
  constexpr Position at{seed, 1, 1};
  const Array<std::uint32_t> out(Memory::gpu, n);
  Trial trial;
  trial.call = [at, out] { words_at<State>(at, out.data(), out.size()); };
  trial.array_bytes = out.bytes();
  trial.call();
  require("equal to the CPU reference",
          course::equal_values(out.values(), reference_words<State>(at, n)));
  return trial;
}

void add_rows() {
  for (const Fill<float>& fill : {state_per_element(), pool<Xorwow>("state_pool")}) {
    add_uniform(fill);
    add_call_costs(fill);
  }
  add_uniform(over_pool("state_in_place", fill_in_place));
  add_uniform(over_pool("state_local_copy", fill_local_copy));
  add_uniform(pool<Mrg32k3a>("state_pool_mrg32k3a"));
  add_uniform(pool<Philox>("state_pool_philox"));

  constexpr std::size_t few = 100'000;
  for (const std::size_t n : {few, medium}) {
    add_row({"setup", "init_per_state", n, Clock::gpu, init_states<Xorwow, init_per_state>});
    add_row({"setup", "init_doubling", n, Clock::gpu, init_states<Xorwow, init_doubling>});
  }
  add_row({"setup", "init_mrg32k3a", few, Clock::gpu, init_states<Mrg32k3a, init_per_state>});
  add_row({"setup", "init_philox", few, Clock::gpu, init_states<Philox, init_per_state>});

  add_row({"one_thread", "state_xorwow", small, Clock::gpu, one_thread<Xorwow>});
  add_row({"one_thread", "state_mrg32k3a", small, Clock::gpu, one_thread<Mrg32k3a>});
  add_row({"one_thread", "state_philox", small, Clock::gpu, one_thread<Philox>});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
