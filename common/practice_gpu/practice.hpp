// What a lesson's program, a test or a checker can ask of the practice GPU. In a build for a card,
// `active` is false, nothing is found and every count is 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace practice {

struct Finding {
  std::string kind;  // such as "race"
  std::string text;  // the whole report, which starts with "finding: race"
};

// How long the words that kernels drew are remembered, to find repeats.
enum class History { one_launch, until_forgotten };

// One request is one load or store of a whole warp. A sector is 32 bytes of device memory.
struct Traffic {
  std::uint64_t requests = 0, sectors = 0, bytes = 0;
};

struct Counts {
  std::uint64_t launches = 0, threads = 0;
  std::uint64_t words = 0;              // drawn from cuRAND's states and the library's engines
  std::uint64_t philox_blocks = 0;      // by cuRAND's device API or the library, for any purpose
  std::uint64_t jumps = 0;              // XORWOW's products with a matrix, the slow part of set-up
  std::uint64_t barriers = 0;           // each counts once for its block
  std::uint64_t atomics = 0;            // each counts once for its thread
  std::uint64_t shared_accesses = 0;    // and so does each of these
  std::uint64_t shared_atomics = 0;     // those that are counted in both lines above
  std::uint64_t busiest_in_shared = 0;  // the most shared accesses of any one thread
  std::uint64_t copied_bytes = 0;       // between the host's memory and the device's
  Traffic loads, stores;
  Traffic stores_to_array;  // those of `stores` that went to the array given to count()
};

inline constexpr std::uint64_t nobody = UINT64_MAX;

// The first threads that wrote an element, by their numbers in the grid.
struct Writer {
  std::uint64_t thread = nobody, second = nobody;
  bool has_more = false;
};

// Launches, copies and other pieces of work are numbered from 1, in the order of the calls.
using Work = std::size_t;

#ifdef COURSE_PRACTICE_GPU

inline constexpr bool active = true;

// From now on, findings wait for take_findings(). Otherwise they are printed as they come, and the
// program ends with status 1.
void collect_findings(History history);
// Also revives a practice GPU on which a kernel has crashed.
std::vector<Finding> take_findings();

History set_history(History history);  // returns the earlier setting
void forget_draws();

Counts count(const std::function<void()>& work, const void* array = nullptr);

// Runs the work, and tells who wrote each element. They may reach past the end of the array.
std::vector<Writer> writers(const std::function<void()>& work, const void* array,
                            std::size_t element_bytes, std::size_t elements);

// A kernel must then stay inside this array, and not just inside the allocation that holds it.
// With a name, findings speak of its elements.
void name_array(const void* start, std::size_t bytes, const std::string& name = "",
                std::size_t element_bytes = 1);

Work last_work();
Work last_writer(const void* device_address);  // 0 if there is none
// What CUDA promises about the order of work, whatever order it happened to run in.
bool ends_before(Work first, Work second);
bool host_waited_for(Work work);
std::size_t live_events();

#else

inline constexpr bool active = false;
inline void collect_findings(History) {}
inline std::vector<Finding> take_findings() { return {}; }
inline History set_history(History history) { return history; }
inline void forget_draws() {}
inline Counts count(const std::function<void()>& work, const void* = nullptr) {
  work();
  return {};
}
inline std::vector<Writer> writers(const std::function<void()>& work, const void*, std::size_t,
                                   std::size_t) {
  work();
  return {};
}
inline void name_array(const void*, std::size_t, const std::string& = "", std::size_t = 1) {}
inline Work last_work() { return 0; }
inline Work last_writer(const void*) { return 0; }
inline bool ends_before(Work, Work) { return false; }
inline bool host_waited_for(Work) { return false; }
inline std::size_t live_events() { return 0; }

#endif

}  // namespace practice
