// The lesson's numbers on the CPU. cuRAND's device functions also compile as plain C++, so only the
// order of the draws is written here.
#include <algorithm>
#include <array>

#include "curand_device.hpp"

namespace curand_device {
namespace {

// curand_init for each of 10^7 states would take minutes, so each state comes from the one before.
void next_subsequence(Mrg32k3a& state) { skipahead_subsequence(1, &state); }
void next_subsequence(Philox& state) { skipahead_sequence(1, &state); }

// For XORWOW even that is slow. Its jump is linear in the 20 bytes of v[], so ask cuRAND once where
// each value of each byte goes, and combine the answers.
using Words = std::array<unsigned, 5>;
constexpr unsigned state_bytes = sizeof(Words);

std::vector<Words> jumps_of_bytes() {
  std::vector<Words> jumps(state_bytes * 256);
  for (unsigned entry = 0; entry < jumps.size(); ++entry) {
    const unsigned byte = entry / 256, value = entry % 256;
    Xorwow state{};
    state.v[byte / 4] = value << (byte % 4 * 8);
    skipahead_sequence(1, &state);
    std::copy_n(state.v, jumps[entry].size(), jumps[entry].begin());
  }
  return jumps;
}

void next_subsequence(Xorwow& state) {
  static const std::vector<Words> jumps = jumps_of_bytes();
  Words sum{};
  for (unsigned byte = 0; byte < state_bytes; ++byte) {
    const Words& jump = jumps[byte * 256 + (state.v[byte / 4] >> (byte % 4 * 8)) % 256];
    for (unsigned w = 0; w < sum.size(); ++w) sum[w] ^= jump[w];
  }
  std::copy(sum.begin(), sum.end(), state.v);
}

template <class State>
State state_at(Position at) {
  require_sound_position<State>(at);
  State state{};
  curand_init(at.seed, at.subsequence, at.offset, &state);
  return state;
}

}  // namespace

template <class State>
std::vector<std::uint32_t> reference_words(Position at, std::size_t n) {
  auto state = state_at<State>(at);
  std::vector<std::uint32_t> words(n);
  for (std::uint32_t& word : words) word = curand(&state);
  return words;
}

template <class State>
std::vector<State> reference_states(std::uint64_t seed, std::size_t n) {
  auto next = state_at<State>({seed, 0, 0});
  std::vector<State> states(n);
  for (State& state : states) {
    state = next;
    next_subsequence(next);
  }
  return states;
}

template <class State>
Reference<State>::Reference(std::uint64_t seed, std::size_t size, unsigned group)
    : states_(reference_states<State>(seed, size)), group_(group) {
  if (group == 0) throw std::invalid_argument("a group of 0 elements: 1 or more are needed");
}

template <class State>
State& Reference<State>::next_owner() {
  require_states(states_.size());
  State& owner = states_[owner_];
  if (++drawn_ == group_) {
    drawn_ = 0;
    if (++owner_ == states_.size()) owner_ = 0;
  }
  return owner;
}

template <class State>
void Reference<State>::fill(float* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) out[i] = curand_uniform(&next_owner());
  while (drawn_ != 0) curand(&next_owner());  // a kernel draws its last group whole
  owner_ = 0;
}

template <class State>
void Reference<State>::next_words(std::uint32_t* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) out[i] = curand(&next_owner());
}

FirstWords::FirstWords(std::uint64_t seed) : state_(state_at<Xorwow>({seed, 0, 0})) {}

void FirstWords::next_words(std::uint32_t* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) {
    Xorwow copy = state_;
    out[i] = curand(&copy);
    next_subsequence(state_);
  }
}

template std::vector<std::uint32_t> reference_words<Xorwow>(Position, std::size_t);
template std::vector<std::uint32_t> reference_words<Mrg32k3a>(Position, std::size_t);
template std::vector<std::uint32_t> reference_words<Philox>(Position, std::size_t);
template std::vector<Xorwow> reference_states(std::uint64_t, std::size_t);
template std::vector<Mrg32k3a> reference_states(std::uint64_t, std::size_t);
template std::vector<Philox> reference_states(std::uint64_t, std::size_t);
template class Reference<Xorwow>;
template class Reference<Mrg32k3a>;
template class Reference<Philox>;

}  // namespace curand_device
