// The course's question, asked of the learner's kernel: which thread wrote which number to which
// element? A checker says what it expects, and runs the kernel under the map. If the check then
// fails, main.cpp shows the two maps side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "checks/exact.hpp"
#include "gpu/guarded_buffer.hpp"
#include "practice_gpu/practice.hpp"

namespace course {

inline constexpr std::uint64_t any_thread = practice::nobody - 1;

// One element of an array.
struct Cell {
  std::optional<double> value;  // none while it holds the poison
  std::string number;           // such as "word 3"; without a name, the value stands for itself
  practice::Writer writer;

  bool has_several_writers() const { return writer.second != practice::nobody; }
  std::string number_text() const;
  std::string thread_text() const;
};

class Map {
 public:
  explicit Map(std::string array) : array_(std::move(array)) {}

  // Expects these values, and names each by its place among them: "number 3".
  template <class T>
  Map(std::string array, const std::vector<T>& expected) : Map(std::move(array)) {
    for (const T value : expected) expect(value, "number " + std::to_string(size()));
  }

  // Adds an element, with the name of its number and the thread that should write it.
  void expect(double value, std::string number = "", std::uint64_t thread = any_thread);

  // Names a number that no element should get, but that a likely mistake would draw.
  void name(double value, const std::string& number) { others_.try_emplace(value, number); }

  // Runs `launch`, which writes to `array`, and counts its work.
  template <class T>
  Map& record(const GuardedBuffer<T>& array, const std::function<void()>& launch) {
    array.call_it(array_);
    const auto counted = [&] { counts_ = practice::count(launch, array.data()); };
    const auto writers =
        practice::writers(counted, array.data(), sizeof(T), array.size() + most_past_the_end);
    require_launched(array.memory());
    guards_ = array.guards_intact();
    yours_.clear();
    for (const T value : array.slice(0, array.size())) {
      // A thread may well write the poison's bits, as 0u - 1 has them.
      const bool is_known = !writers.empty() && writers[reach()].thread != practice::nobody;
      yours_.emplace_back();
      if (is_known || !detail::is_poison(value)) yours_.back().value = value;
    }
    return keep(writers);
  }

  // The same for launch(T* out), into a new array that holds poison.
  template <class T, class Launch>
  Map& record_output(Launch&& launch) {
    const GuardedBuffer<T> out(Memory::gpu, size());
    return record(out, [&] { launch(out.data()); });
  }

  // What a check may demand of the record.
  Verdict all_written() const;
  Verdict stays_inside() const { return guards_; }
  Verdict right_values() const;  // and it stays inside
  Verdict one_thread_each() const;
  Verdict right_threads() const;  // on the practice GPU

  const std::string& array() const { return array_; }
  std::size_t size() const { return expected_.size(); }
  std::vector<double> values() const;  // yours, with NaN for the poison
  const practice::Counts& counts() const { return counts_; }
  static constexpr bool knows_threads = practice::active;

  // These go past size() as far as the kernel wrote.
  std::size_t reach() const { return yours_.size(); }
  const Cell& yours(std::size_t element) const { return yours_[element]; }
  Cell named(std::size_t element) const;  // yours, with its number's name, which takes a search
  Cell expected(std::size_t element) const;
  bool is_written(std::size_t element) const;
  bool value_differs(std::size_t element) const;
  bool thread_differs(std::size_t element) const;
  // The first element with another value, or else with another thread.
  std::optional<std::size_t> first_difference() const;

 private:
  static constexpr std::size_t most_past_the_end = 1024;  // the spare threads of a block

  Map& keep(const std::vector<practice::Writer>& writers);
  Verdict wrong_writer(std::size_t element, const std::string& wanted) const;
  void show(bool is_wrong) const;
  Verdict none_is(const char* fault, const std::function<bool(std::size_t)>& has_fault) const;

  std::string array_;
  std::vector<Cell> yours_, expected_;
  std::unordered_map<double, std::string> others_;
  practice::Counts counts_;
  Verdict guards_{};
  bool is_wrong_ = false;
};

// Of the running check: the first map that was found wrong, or else the last that was recorded.
std::optional<Map>& kept_map();

}  // namespace course
