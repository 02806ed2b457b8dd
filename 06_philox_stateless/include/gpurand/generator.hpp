// Hands each call a stream of its own, so nobody counts draws and nothing is read back from the
// GPU. These sixteen bytes are the whole state: save them, and the run can be resumed.
#pragma once

#include <cstdint>

#include "error.hpp"
#include "philox.hpp"

namespace gpurand {

// One generator serves one host thread. Give other threads and replicas an owner each.
struct generator {
  static constexpr std::uint64_t owners = std::uint64_t{1} << 20;
  static constexpr std::uint64_t streams_per_owner = std::uint64_t{1} << 44;

  std::uint64_t seed = 0, next_stream = 0;

  static generator for_owner(std::uint64_t seed, std::uint64_t owner) {
    if (owner >= owners) throw error(errc::bad_owner);
    return {seed, owner * streams_per_owner};
  }

  // The start of the first of `streams` fresh ones. An owner's last stream is never handed out:
  // a generator that stands there is spent, and can't be mistaken for the next owner's.
  position next(std::uint64_t streams = 1) {
    const std::uint64_t left = streams_per_owner - 1 - next_stream % streams_per_owner;
    if (streams == 0 || streams > left) throw error(errc::out_of_streams);
    const position at{seed, next_stream, 0};
    next_stream += streams;
    return at;
  }
};

}  // namespace gpurand
