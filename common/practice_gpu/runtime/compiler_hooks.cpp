// The calls that g++ puts into translated code. -fsanitize=thread adds one at each load and store,
// and these functions take the place of that sanitizer's own. The linker's --wrap sends a few of
// the C library's functions here too.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "block.hpp"
#include "checks/format.hpp"
#include "counts.hpp"
#include "watch.hpp"

#define CALLER __builtin_return_address(0)

namespace practice {
namespace {

// A thread that sees another's flag or counter has also waited for what came before that one's
// fence. We don't track whose flag it was, so a race beside a fence can be missed.
void acquire() {
  spin();
  now.thread->acquired = now.last_fence;
}

void watch_volatile_read(const void* pointer, std::size_t bytes, const void* caller) {
  if (mode == Mode::kernel) acquire();
  watch(pointer, bytes, Use::volatile_read, caller);
}

// C++'s own atomics. In a kernel they are mostly the guards of static variables.
void watch_atomic(const volatile void* pointer, std::size_t bytes, Use use, const void* caller) {
  if (mode != Mode::kernel || region_at(pointer) == nullptr) return;
  acquire();
  if (use == Use::atomic) watch(pointer, bytes, use, caller);
}

void watch_call(const void* to, const void* from, std::size_t bytes, const void* caller) {
  if (bytes == 0) return;
  if (from != nullptr) watch(from, bytes, Use::read, caller);
  if (to != nullptr) watch(to, bytes, Use::write, caller);
}

void* allocate_in_kernel(std::size_t bytes) {
  return allocate(bytes + (bytes == 0), Space::device);
}

bool frees_in_kernel(void* pointer) {
  if (mode != Mode::kernel) return false;
  settle_suspicion();
  if (Region* region = region_at(pointer); region != nullptr && !region->is_freed) release(*region);
  return true;
}

[[noreturn]] void stop_thread(Mistake mistake, cudaError_t status, const std::string& what,
                              const void* caller) {
  this_thread().site = site_of(caller);
  report_waiting(this_thread(), mistake, what);
  abandon_launch(status);
}

}  // namespace

void begin_atomic(const volatile void* address, std::size_t bytes, const void* caller) {
  if (mode == Mode::kernel) {
    if (is_private(reinterpret_cast<std::uintptr_t>(address))) {
      stop_thread(Mistake::local_atomic, cudaErrorInvalidAddressSpace,
                  " uses an atomic on a local variable.", caller);
    }
    ++counted.atomics;
    watch(address, bytes, Use::atomic, caller);
    acquire();
  }
}

void fence() { now.last_fence = ++now.time; }

// The compiler and the linker choose these names.
// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
extern "C" {

void __tsan_init() {}
void __tsan_vptr_update(void* place, void*) { watch(place, sizeof(void*), Use::write, CALLER); }
void __tsan_read_range(void* p, std::size_t bytes) { watch_call(nullptr, p, bytes, CALLER); }
void __tsan_write_range(void* p, std::size_t bytes) { watch_call(p, nullptr, bytes, CALLER); }

#define ACCESS_HOOKS(bytes)                                                            \
  void __tsan_read##bytes(void* p) { watch(p, bytes, Use::read, CALLER); }             \
  void __tsan_write##bytes(void* p) { watch(p, bytes, Use::write, CALLER); }           \
  void __tsan_volatile_read##bytes(void* p) { watch_volatile_read(p, bytes, CALLER); } \
  void __tsan_volatile_write##bytes(void* p) { watch(p, bytes, Use::write, CALLER); }
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

#define UPDATE_HOOK(bits, name, builtin)                                                          \
  std::uint##bits##_t __tsan_atomic##bits##_##name(std::uint##bits##_t* p, std::uint##bits##_t x, \
                                                   int) {                                         \
    watch_atomic(p, sizeof x, Use::atomic, CALLER);                                               \
    return builtin(p, x, __ATOMIC_SEQ_CST);                                                       \
  }
#define EXCHANGE_HOOK(bits, name)                                                                  \
  bool __tsan_atomic##bits##_##name(std::uint##bits##_t* p, std::uint##bits##_t* expected,         \
                                    std::uint##bits##_t x, int, int) {                             \
    watch_atomic(p, sizeof x, Use::atomic, CALLER);                                                \
    return __atomic_compare_exchange_n(p, expected, x, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
  }
#define ATOMIC_HOOKS(bits)                                                      \
  std::uint##bits##_t __tsan_atomic##bits##_load(std::uint##bits##_t* p, int) { \
    watch_atomic(p, sizeof *p, Use::read, CALLER);                              \
    return __atomic_load_n(p, __ATOMIC_SEQ_CST);                                \
  }                                                                             \
  UPDATE_HOOK(bits, store, __atomic_exchange_n)                                 \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                              \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                              \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                              \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                              \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                              \
  EXCHANGE_HOOK(bits, compare_exchange_strong)                                  \
  EXCHANGE_HOOK(bits, compare_exchange_weak)
ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)
void __tsan_atomic_thread_fence(int) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  if (mode == Mode::kernel) fence();
}
void __tsan_atomic_signal_fence(int) {}

// -fsanitize=alignment and -fsanitize=bounds call these two, and only after a mistake.
struct TypeCheck {
  const char* file;
  std::uint32_t line, column;
  const void* type;
  unsigned char log_alignment;
};

void __ubsan_handle_type_mismatch_v1(const TypeCheck* check, std::uintptr_t address) {
  if (mode != Mode::kernel) return;
  const unsigned alignment = 1U << check->log_alignment;
  stop_thread(Mistake::misaligned, cudaErrorMisalignedAddress,
              course::format(" touches a value that must lie at a multiple of %u bytes, but lies "
                             "%zu past one.",
                             alignment, address % alignment),
              CALLER);
}

void __ubsan_handle_out_of_bounds(const void*, std::uintptr_t index) {
  if (mode != Mode::kernel) return;
  stop_thread(
      Mistake::outside, cudaErrorIllegalAddress,
      course::format(" uses index %d, which lies outside its array.", static_cast<int>(index)),
      CALLER);
}

void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
  watch_call(to, from, bytes, CALLER);
  return std::memmove(to, from, bytes);
}
void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  watch_call(to, from, bytes, CALLER);
  return std::memmove(to, from, bytes);
}
void* __wrap_memset(void* to, int byte, std::size_t bytes) {
  watch_call(to, nullptr, bytes, CALLER);
  return std::memset(to, byte, bytes);
}
std::size_t __wrap_fwrite(const void* from, std::size_t size, std::size_t count, FILE* file) {
  watch_call(nullptr, from, size * count, CALLER);
  return std::fwrite(from, size, count, file);
}
std::size_t __wrap_fread(void* to, std::size_t size, std::size_t count, FILE* file) {
  watch_call(to, nullptr, size * count, CALLER);
  return std::fread(to, size, count, file);
}

// In a kernel, malloc and new give device memory. The odd names are those of new and delete.
void* __wrap_malloc(std::size_t bytes) {
  return mode == Mode::kernel ? allocate_in_kernel(bytes) : std::malloc(bytes);
}
void* __wrap__Znwm(std::size_t bytes) {
  return mode == Mode::kernel ? allocate_in_kernel(bytes) : operator new(bytes);
}
void* __wrap__Znam(std::size_t bytes) {
  return mode == Mode::kernel ? allocate_in_kernel(bytes) : operator new[](bytes);
}
void __wrap_free(void* p) {
  if (!frees_in_kernel(p)) std::free(p);
}
void __wrap__ZdlPv(void* p) {
  if (!frees_in_kernel(p)) operator delete(p);
}
void __wrap__ZdlPvm(void* p, std::size_t) { __wrap__ZdlPv(p); }
void __wrap__ZdaPv(void* p) {
  if (!frees_in_kernel(p)) operator delete[](p);
}
void __wrap__ZdaPvm(void* p, std::size_t) { __wrap__ZdaPv(p); }

// Code that traps on a card may throw here, and an exception is made in the host's memory.
void* __cxa_allocate_exception(std::size_t bytes) noexcept;
void* __wrap___cxa_allocate_exception(std::size_t bytes) {
  if (mode == Mode::kernel) mode = Mode::unwatched;
  return __cxa_allocate_exception(bytes);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

}  // namespace practice
