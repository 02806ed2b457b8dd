// Launches a rung, and reads the notes of its trips to memory. It refuses a wrong trip, and counts
// what a card has to move.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "checker.hpp"
#include "cuda_check.hpp"
#include "lab.hpp"

// The ways into exercise.cu. Rungs count from 1, and neither call waits for the GPU.
void launch_set_up(std::uint64_t seed, curandState* states, std::size_t count);
void launch_rung(int rung, Fill fill);

namespace course {

struct Shape {
  std::size_t n, threads;
  std::size_t offset = 0;  // in floats, from a multiple of 256 bytes
};

class Profiler {
 public:
  static constexpr std::size_t warp_size = 32;

  // Throws CheckFailure unless every element gets a fresh draw from one of the states.
  Profiler(int rung, Shape shape, const std::vector<curandState>& first_states)
      : writers_(shape.n, nobody) {
    const GuardedBuffer<float> out(Memory::gpu, shape.n, shape.offset);
    const GuardedArray<curandState> states(first_states);
    // Enough for a load and a save of the state with every store, and then some.
    const std::size_t room = 4 * shape.n + 64 * shape.threads;
    const GuardedBuffer<Note> notes(Memory::gpu, room);
    const GuardedArray<Notebook> notebook(std::vector<Notebook>{{notes.data(), room, 0}});
    const Fill fill(states.data(), shape.threads, out.data(), shape.n, notebook.data());

    try {
      launch_rung(rung, fill);
    } catch (const Notebook::Stop&) {  // NOLINT(bugprone-empty-catch): the notes say why
    }
    const cudaError_t status = cudaDeviceSynchronize();
    findings();  // revives the practice GPU after a crash, which the notes may explain

    const std::size_t used = notebook.values()[0].used;
    for (const Note& note : notes.slice(0, std::min(used, room))) judge(note, fill);
    CUDA_CHECK(status);
    if (used > room) {
      throw CheckFailure("saw over " + format_count(room) +
                         " trips to memory, expected about one for each value");
    }
    const std::size_t gap = std::find(writers_.begin(), writers_.end(), nobody) - writers_.begin();
    if (gap < shape.n) {
      throw CheckFailure(format("saw no store to element %zu, expected one to each element", gap));
    }
    values_ = out.values();
    require_fresh_draws(first_states, states.values());
  }

  const std::vector<float>& values() const { return values_; }

  std::size_t state_bytes = 0, most_by_one_thread = 0;
  std::map<std::tuple<std::size_t, std::size_t, std::size_t>, std::vector<Access>> instructions;

 private:
  static constexpr std::size_t nobody = SIZE_MAX;

  [[noreturn]] static void refuse(std::size_t thread, const std::string& deed,
                                  const char* expected) {
    throw CheckFailure(format("saw thread %zu %s, expected %s", thread, deed.c_str(), expected));
  }

  void judge(const Note& note, const Fill& fill) {
    const auto [trip, thread, index] = note;
    if (trip == Trip::load_state || trip == Trip::save_state) {
      if (index != thread) refuse(thread, format("use state %zu", index), "it to use only its own");
      state_bytes += sizeof(curandState);
      return;
    }
    const std::size_t count = trip == Trip::store4 ? 4 : 1, bytes = count * sizeof(float);
    if (index >= fill.n || index + count > fill.n) {
      refuse(thread, format("store to element %zu", std::max(index, fill.n)),
             "no store past the end");
    }
    if (fill.address(index) % bytes != 0) {
      refuse(thread,
             format("call store4 at element %zu, which is %zu bytes past a multiple of 16", index,
                    std::size_t{fill.address(index) % bytes}),
             "an aligned address");
    }
    for (std::size_t i = index; i < index + count; ++i) {
      if (writers_[i] != nobody) {
        refuse(thread, format("store to element %zu, as thread %zu did before", i, writers_[i]),
               "one store to each element");
      }
      writers_[i] = thread;
    }
    most_by_one_thread = std::max(most_by_one_thread, values_stored_[thread] += count);
    // The k-th stores of a warp's threads, if they have the same width, are one instruction.
    instructions[{thread / warp_size, count, stores_made_[{thread, count}]++}].push_back(
        {fill.address(index), bytes});
  }

  static bool same_place(const curandState& a, const curandState& b) {
    return a.d == b.d && a.v[4] == b.v[4];
  }

  // Replays each state from where it was loaded to where it was saved. The draws are pooled, since
  // threads may hand them to each other through shared memory.
  void require_fresh_draws(const std::vector<curandState>& loaded,
                           const std::vector<curandState>& saved) const {
    constexpr std::size_t spare_draws = 16;
    std::multiset<float> draws;
    for (std::size_t thread = 0; thread < loaded.size(); ++thread) {
      curandState replay = loaded[thread];
      for (std::size_t drawn = 0; !same_place(replay, saved[thread]); ++drawn) {
        if (drawn > most_by_one_thread + spare_draws) {
          refuse(thread, "save a state that is far from the one it loaded",
                 "one draw for each value");
        }
        draws.insert(curand_uniform(&replay));
      }
    }
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::size_t thread = writers_[i];
      const auto draw = std::isnan(values_[i]) ? draws.end() : draws.find(values_[i]);
      if (draw != draws.end()) {
        draws.erase(draw);
      } else if (same_place(loaded[thread], saved[thread])) {
        refuse(thread, "leave its state as it was",
               "the state to be saved, or the next fill repeats this one");
      } else {
        refuse(thread, format("store %g in element %zu", values_[i], i),
               "a new value from curand_uniform, drawn before the state is saved");
      }
    }
  }

  std::vector<float> values_;
  std::vector<std::size_t> writers_;                  // the thread that stored each element
  std::map<std::size_t, std::size_t> values_stored_;  // by each thread
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> stores_made_;  // by thread and width
};

}  // namespace course
