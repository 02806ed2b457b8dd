// MTGP32 on the CPU, as Saito and Matsumoto define it: a serial recurrence over 351 words. It knows
// nothing of rings, threads or barriers, which makes it a fair judge of the kernels.
#include "mtgp_shared.hpp"

namespace mtgp_shared {

// The seeding is the authors'. Folding the seed to 32 bits and adding block + 1 is cuRAND's.
SerialMtgp32::SerialMtgp32(std::uint64_t seed, unsigned block)
    : parameters_(&parameter_set(block)) {
  constexpr std::uint32_t multiplier = 1812433253;  // as in the Mersenne Twister's seeding
  const std::uint32_t hidden = parameters_->tbl[4] ^ (parameters_->tbl[8] << 16);
  const std::uint32_t halves = hidden + (hidden >> 16);
  const std::uint32_t repeated_byte = (halves + (halves >> 8)) % 256 * 0x01010101;

  words_[0] = static_cast<std::uint32_t>(seed ^ (seed >> 32)) + block + 1;
  for (unsigned i = 1; i < live_words; ++i) {
    const std::uint32_t last = words_[i - 1];
    words_[i] = (i == 1 ? hidden : repeated_byte) ^ (multiplier * (last ^ (last >> 30)) + i);
  }
}

std::uint32_t SerialMtgp32::next() {
  const mtgp32_params_fast& p = *parameters_;
  const auto word = [&](int age) { return words_[(oldest_ + age) % live_words]; };

  std::uint32_t x = (word(0) & p.mask) ^ word(1);
  x ^= x << p.sh1;
  x ^= word(p.pos) >> p.sh2;
  x ^= p.tbl[x % table_size];

  std::uint32_t key = word(p.pos - 1);
  key ^= key >> 16;
  key ^= key >> 8;

  words_[oldest_] = x;  // the newest word takes the place of the oldest
  oldest_ = (oldest_ + 1) % live_words;
  return x ^ p.tmp_tbl[key % table_size];
}

Reference::Reference(std::uint64_t seed, unsigned blocks, unsigned threads) : threads_(threads) {
  States::require_shape(blocks, threads, max_blocks, 1);
  blocks_.reserve(blocks);
  for (unsigned block = 0; block < blocks; ++block) blocks_.emplace_back(seed, block);
}

std::uint32_t Reference::next() {
  const std::uint32_t word = blocks_[block_].next();
  if (++thread_ == threads_) {
    thread_ = 0;
    if (++block_ == blocks_.size()) block_ = 0;
  }
  return word;
}

void Reference::fill(float* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) out[i] = to_uniform(next());
  while (block_ != 0 || thread_ != 0) next();  // threads past the end draw as well
}

std::vector<std::uint32_t> Reference::fold_draws(std::uint64_t draws) {
  std::vector<std::uint32_t> threads(blocks_.size() * threads_);
  for (std::uint64_t draw = 0; draw < draws; ++draw) {
    for (std::uint32_t& folded : threads) folded = fold(folded, next());
  }
  return threads;
}

std::vector<std::int64_t> Reference::random_walks(unsigned steps) {
  std::vector<std::int64_t> places(blocks_.size() * threads_);
  for (unsigned step = 0; step < steps; ++step) {
    for (std::int64_t& place : places) place += to_uniform(next()) <= 0.5F ? -1 : 1;
  }
  return places;
}

void Reference::next_words(std::uint32_t* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) out[i] = next();
}

}  // namespace mtgp_shared
