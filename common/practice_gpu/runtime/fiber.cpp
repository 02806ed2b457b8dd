// The C library's makecontext gives a fiber its stack. Switching is by longjmp, because swapcontext
// makes a system call each time, and a block of 256 threads switches 512 times at each barrier.
#include "fiber.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <vector>

#include "ending.hpp"
#include "now.hpp"
#include "practice/hooks.hpp"

namespace practice {
namespace {

constexpr std::size_t guard_bytes = 64 << 10;
constexpr std::size_t stack_bytes = 640 << 10;  // a card gives a thread at most 512 KB
constexpr std::size_t slot_bytes = guard_bytes + stack_bytes;
constexpr std::size_t private_bytes = (max_block_threads + 1) * slot_bytes;

char* private_start = nullptr;
Fiber fibers[max_block_threads];
std::size_t fibers_made = 0;
std::vector<Fiber*> idle_fibers;

void* scheduler[5];
Fiber* running_fiber = nullptr;
void (*fiber_function)() = nullptr;

// The compiler wants the jump in another function than the place that it jumps to.
[[noreturn, gnu::noinline]] void jump_to(void** place) { __builtin_longjmp(place, 1); }

[[gnu::noinline]] void switch_to(void** place, void** come_back) {
  if (__builtin_setjmp(come_back) == 0) jump_to(place);
}

[[gnu::noinline]] void switch_to(const ucontext_t& context) {
  if (__builtin_setjmp(scheduler) == 0) setcontext(&context);
}

char* slot(std::size_t number) {
  if (private_start == nullptr) {
    void* start = mmap(nullptr, private_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (start == MAP_FAILED) stop("it could not reserve its threads' stacks. Is ulimit -v set?");
    private_start = static_cast<char*>(start);
  }
  return private_start + number * slot_bytes;
}

}  // namespace

void Fiber::enter() {
  if (__builtin_setjmp(running_fiber->beginning_) != 0) fiber_function();
  jump_to(scheduler);
}

Fiber& Fiber::take() {
  if (!idle_fibers.empty()) {
    running_fiber = idle_fibers.back();
    idle_fibers.pop_back();
    return *running_fiber;
  }
  running_fiber = &fibers[fibers_made++];
  char* memory = slot(fibers_made);
  mprotect(memory, guard_bytes, PROT_NONE);
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = memory + guard_bytes;
  // Stacks that all ended at a multiple of 4096 would fight over the same few lines of the cache.
  context.uc_stack.ss_size = stack_bytes - fibers_made % 128 * 448;
  context.uc_link = nullptr;
  makecontext(&context, enter, 0);
  switch_to(context);
  return *running_fiber;
}

void Fiber::give_back() { idle_fibers.push_back(this); }

void Fiber::start(void (*function)()) {
  running_fiber = this;
  fiber_function = function;
  switch_to(beginning_, scheduler);
}

void Fiber::resume() {
  running_fiber = this;
  switch_to(paused_, scheduler);
}

void Fiber::pause() { switch_to(scheduler, running_fiber->paused_); }

bool is_private(std::uintptr_t address) {
  return address - reinterpret_cast<std::uintptr_t>(private_start) < private_bytes;
}

bool is_local(const void* pointer) { return is_private(reinterpret_cast<std::uintptr_t>(pointer)); }

void* argument_space() { return slot(0); }

}  // namespace practice
