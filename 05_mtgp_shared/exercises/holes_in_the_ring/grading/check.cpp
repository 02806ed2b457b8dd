#include "../../grading/serial_mtgp.hpp"
#include "checker.hpp"

void run_round(unsigned threads, const mtgp::Parameters* parameters, mtgp::State* state,
               std::size_t first, std::uint32_t* out, std::size_t n);

namespace course {
namespace {

constexpr unsigned threads = 256;

// The exercise's generator, beside the serial one.
class Block {
 public:
  explicit Block(Seed seed)
      : serial_(seed, seed % mtgp::parameter_sets),
        parameters_({serial_.parameters}),
        state_(serial_.state) {}

  Verdict next_equals_serial(std::size_t size) {
    const std::size_t whole_rounds = (size + threads - 1) / threads * threads;
    Map map("out", slice(serial_.next(whole_rounds), 0, size));
    map.record_output<std::uint32_t>([&](std::uint32_t* out) {
      for (std::size_t first = 0; first < size; first += threads) round(first, out, size);
    });
    return map.right_values();
  }

 private:
  void round(std::size_t first, std::uint32_t* out, std::size_t n) {
    const GuardedArray<mtgp::State> state({state_});
    run_round(threads, parameters_.data(), state.data(), first, out, n);
    state_ = state.values().front();
    state_.offset = (state_.offset + threads) % mtgp::ring_words;
  }

  mtgp::Serial serial_;
  GuardedArray<mtgp::Parameters> parameters_;
  mtgp::State state_;
};

Verdict first_fill(Seed seed) {
  return for_each("n", {256, 2560, 1, 255, 1001},
                  [&](std::size_t n) { return Block(seed).next_equals_serial(n); });
}

Verdict later_fills(Seed seed) {
  return for_each("an earlier fill of n", {1, 255, 257, 1001}, [&](std::size_t n) {
    Block block(seed);
    return all_of({block.next_equals_serial(n), block.next_equals_serial(threads),
                   block.next_equals_serial(2000)},
                  "equal");
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"a first fill writes exactly n words of the sequence", 2, first_fill},
          {"a fill of any size leaves the generator sound", 1, later_fills}};
}

}  // namespace course
