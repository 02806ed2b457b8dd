// The reference of this lesson's checkers: one of cuRAND's parameter sets, run by a single thread.
#pragma once

#include <curand_mtgp32_host.h>

#include <algorithm>
#include <vector>

#include "../mtgp_ring.hpp"

namespace mtgp {

constexpr std::size_t parameter_sets = 200;

struct Serial {
  Parameters parameters{};
  State state{};

  // The state that curandMakeMTGP32KernelState gives block `set`.
  Serial(std::uint64_t seed, std::size_t set) {
    const mtgp32_params_fast_t& published = mtgp32dc_params_fast_11213[set];
    parameters.pos = published.pos;
    parameters.left_shift = published.sh1;
    parameters.right_shift = published.sh2;
    parameters.mask = published.mask;
    std::copy_n(published.tbl, 16, parameters.recursion_table);
    std::copy_n(published.tmp_tbl, 16, parameters.tempering_table);
    mtgp32_init_state(state.ring, &published, static_cast<unsigned>((seed ^ seed >> 32) + set + 1));
  }

  std::vector<std::uint32_t> next(std::size_t n) {
    std::vector<std::uint32_t> words(n);
    for (std::uint32_t& word : words) word = step(parameters, state.ring, state.offset++);
    return words;
  }
};

}  // namespace mtgp
