// A stack of its own for each thread that waits, so that one core can run a whole block.
#pragma once

#include <cstddef>
#include <cstdint>

namespace practice {

class Fiber {
 public:
  static Fiber& take();
  void give_back();  // also when its function has not ended

  // These return when the function ends or pauses.
  void start(void (*function)());
  void resume();
  static void pause();

 private:
  static void enter();

  void* beginning_[5];  // the buffers of __builtin_setjmp
  void* paused_[5];
};

// One range holds all the stacks, and the running kernel's arguments. Nothing in it is watched.
bool is_private(std::uintptr_t address);
inline constexpr std::size_t most_argument_bytes = 32 << 10;
void* argument_space();

}  // namespace practice
