// cuRAND's MTGP32 states, and the limits that cuRAND itself doesn't check. This is the only file
// that includes cuRAND's table of parameter sets, which some toolkits define once per inclusion.
#include <curand_mtgp32_host.h>

#include <stdexcept>
#include <string>

#include "mtgp_shared.hpp"

namespace mtgp_shared {
namespace {

[[noreturn]] void refuse(const char* what, dim3 shape, const std::string& limit) {
  throw std::invalid_argument(std::string("MTGP32 cannot serve a ") + what + " of " +
                              std::to_string(shape.x) + " x " + std::to_string(shape.y) + " x " +
                              std::to_string(shape.z) + ": it takes " + limit);
}

}  // namespace

unsigned require_blocks(unsigned blocks) {
  if (blocks == 0 || blocks > max_blocks) {
    refuse("grid", blocks, "1 to " + std::to_string(max_blocks) + " blocks, a parameter set each");
  }
  return blocks;
}

const mtgp32_params_fast& parameter_set(unsigned index) {
  if (index >= max_blocks) {
    throw std::out_of_range("MTGP32 has " + std::to_string(max_blocks) +
                            " parameter sets, and none numbered " + std::to_string(index));
  }
  return mtgp32dc_params_fast_11213[index];
}

States::States(std::uint64_t seed, unsigned blocks)
    : states_(require_blocks(blocks)), parameters_(1) {
  // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): in cuRAND's header, where malloc has failed
  CUDA_CHECK(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, parameters_.data()));
  CUDA_CHECK(curandMakeMTGP32KernelState(states_.data(), mtgp32dc_params_fast_11213,
                                         parameters_.data(), static_cast<int>(blocks), seed));
  CUDA_CHECK(cudaStreamSynchronize(nullptr));  // a launch may come on any CUDA stream
}

void States::require_shape(dim3 grid, dim3 block, unsigned states, unsigned min_threads) {
  if (grid.x == 0 || grid.x > states || grid.y != 1 || grid.z != 1) {
    refuse("grid", grid, "one row of 1 to " + std::to_string(states) + " blocks, a state each");
  }
  // In most three-dimensional blocks cuRAND gives two threads the same number.
  if (block.z != 1) refuse("block", block, "blocks of one or two dimensions");
  const std::uint64_t threads = std::uint64_t{block.x} * block.y;
  if (threads < min_threads || threads > max_threads) {
    const std::string from =
        min_threads == max_threads ? "exactly " : std::to_string(min_threads) + " to ";
    refuse("block", block, from + std::to_string(max_threads) + " threads with this generator");
  }
}

}  // namespace mtgp_shared
