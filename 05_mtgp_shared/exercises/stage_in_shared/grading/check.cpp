#include "../../grading/serial_mtgp.hpp"
#include "checker.hpp"

void launch_draws(unsigned blocks, unsigned threads, const mtgp::Parameters* parameters,
                  mtgp::State* states, unsigned draws, std::uint32_t* out);
std::size_t shared_bytes();

namespace course {
namespace {

constexpr unsigned blocks = 7;

// One launch for each entry of `draws`, all on the same states.
Verdict launches_equal_serial(Seed seed, const std::vector<std::size_t>& draws) {
  return for_each("threads", {256, 100, 32, 1}, [&](std::size_t threads) {
    std::vector<mtgp::Serial> serial;
    std::vector<mtgp::Parameters> first_parameters;
    std::vector<mtgp::State> first_states;
    for (std::size_t set = 0; set < blocks; ++set) {
      serial.emplace_back(seed, set);
      first_parameters.push_back(serial.back().parameters);
      first_states.push_back(serial.back().state);
    }
    const GuardedArray<mtgp::Parameters> parameters(first_parameters);
    const GuardedArray<mtgp::State> states(first_states);

    return for_each("draws", draws, [&](std::size_t count) {
      std::vector<std::uint32_t> expected;
      for (auto& block : serial)
        expected = joined(std::move(expected), block.next(threads * count));
      Map map("out", expected);
      map.record_output<std::uint32_t>([&](std::uint32_t* out) {
        launch_draws(blocks, static_cast<unsigned>(threads), parameters.data(), states.data(),
                     static_cast<unsigned>(count), out);
      });
      states.values();  // throws after a write outside them
      return map.right_values();
    });
  });
}

Verdict first_launch(Seed seed) { return launches_equal_serial(seed, {50}); }

Verdict later_launches(Seed seed) { return launches_equal_serial(seed, {1, 2, 7, 400, 3}); }

// A ring in device memory takes a store of 4 bytes for every word that is drawn. A staged one is
// stored once.
Verdict ring_is_stored_once(Seed seed) {
  constexpr unsigned threads = 256, draws = 100;
  const mtgp::Serial start(seed, 0);
  const GuardedArray<mtgp::Parameters> parameters({start.parameters});
  const GuardedArray<mtgp::State> state({start.state});
  const GuardedBuffer<std::uint32_t> out(Memory::gpu, std::size_t{threads} * draws);
  const practice::Counts counts = practice::count(
      [&] { launch_draws(1, threads, parameters.data(), state.data(), draws, out.data()); },
      state.data());
  const std::size_t stored = counts.stores_to_array.bytes;
  return verdict(counts.shared_accesses >= out.size() && stored < out.bytes(),
                 format_count(counts.shared_accesses) + " uses of shared memory, and " +
                     format_count(stored) + " bytes stored to the state in global memory",
                 format("the ring's %zu bytes to be stored once, after all %u draws",
                        sizeof start.state.ring, draws));
}

// Only the practice GPU counts stores, and only a card knows how much shared memory a kernel has.
Verdict ring_is_shared(Seed seed) {
  if (practice::active) return ring_is_stored_once(seed);
  constexpr std::size_t needed = mtgp::live_words * sizeof(std::uint32_t);
  return verdict(shared_bytes() >= needed, format("%zu bytes of shared memory", shared_bytes()),
                 format("at least the %zu of the live words", needed));
}

}  // namespace

std::vector<Check> checks() {
  return {{"the first launch gives the sequence", 1, first_launch},
          {"each launch carries on from the last", 2, later_launches},
          {"the ring is in shared memory", 3, ring_is_shared}};
}

}  // namespace course
