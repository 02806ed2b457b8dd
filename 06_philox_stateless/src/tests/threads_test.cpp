// A fill's threads, in a program without OpenMP. The library reads OMP_NUM_THREADS once, so each
// test fills in a child process.
#include <pthread.h>
#include <sched.h>

#include <future>

#include "testing/testing.hpp"
#include "thread_checks.hpp"

namespace {

template <class Claim>
bool holds_with_threads(const char* setting, Claim claim) {
  return holds_in_child([&] { return setenv("OMP_NUM_THREADS", setting, 1) == 0 && claim(); });
}

// No thread can start while its stack would be larger than the address space.
bool set_stack_size(std::size_t bytes) {
  pthread_attr_t attributes;
  return pthread_attr_init(&attributes) == 0 &&
         pthread_attr_setstacksize(&attributes, bytes) == 0 &&
         pthread_setattr_default_np(&attributes) == 0;
}

}  // namespace

TEST_CASE("OMP_NUM_THREADS sets the number of threads, and any number gives the same array") {
  cpu_set_t allowed;
  REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
  const std::size_t cores = std::min(CPU_COUNT(&allowed), 128);
  const std::pair<const char*, std::size_t> cases[] = {
      {"1", 1}, {"2", 2}, {" 7 ", 7}, {"3,2", 3}, {"", cores}, {"0", cores}, {"many", cores}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    CHECK(holds_with_threads(
        one.first, [&] { return threads_at_work(one.second) == one.second && fills_rightly(); }));
  }
}

TEST_CASE("a child of fork fills as its parent did, and still has its threads") {
  const auto is_well = [] { return fills_rightly() && threads_at_work(3) == 3; };
  const auto with_child = [&] { return is_well() && holds_in_child(is_well) && is_well(); };
  CHECK(holds_with_threads("3", [&] { return is_well() && holds_in_child(with_child); }));
}

TEST_CASE("a fill whose threads can't start makes do with fewer") {
  CHECK(holds_with_threads("4", [] {
    return set_stack_size(std::size_t{1} << 60) && fills_rightly() && threads_at_work(1) == 1 &&
           set_stack_size(1 << 23) && threads_at_work(4) == 4;
  }));
}

TEST_CASE("when several threads fill at once, each batch is done once, before its fill returns") {
  const auto fill_often = [] {
    for (std::size_t batches = 1; batches < 1500; ++batches) {
      std::vector<int> done(batches);
      gpurand::detail::for_each_batch(batches, [&](std::size_t batch) { ++done[batch]; });
      if (done != std::vector<int>(batches, 1)) return false;
    }
    return true;
  };
  CHECK(holds_with_threads("5", [&] {
    auto other = std::async(std::launch::async, fill_often);
    return fill_often() && other.get();
  }));
}
