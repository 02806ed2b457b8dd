#include "map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace course {
namespace {

std::string value_text(double value) {
  return format(value == std::floor(value) ? "%.15g" : "%.9g", value);
}

// "word 3 (2113021)"
std::string number_and_value(const Cell& cell) {
  if (!cell.value || cell.number.empty()) return cell.number_text();
  return cell.number + " (" + value_text(*cell.value) + ")";
}

}  // namespace

std::string Cell::number_text() const {
  return !number.empty() ? number : value ? value_text(*value) : "nothing";
}

std::string Cell::thread_text() const {
  if (writer.thread == practice::nobody) return value ? "unchanged" : "nobody";
  if (writer.thread == any_thread) return "any";
  std::string text = "T" + std::to_string(writer.thread);
  if (has_several_writers()) text += ", T" + std::to_string(writer.second);
  return text + (writer.has_more ? ", ..." : "");
}

void Map::expect(double value, std::string number, std::uint64_t thread) {
  expected_.push_back({value, std::move(number), {thread}});
}

std::vector<double> Map::values() const {
  std::vector<double> all(size());
  for (std::size_t i = 0; i < size(); ++i) all[i] = yours_[i].value.value_or(NAN);
  return all;
}

Cell Map::expected(std::size_t element) const {
  return element < size() ? expected_[element] : Cell{};
}

Cell Map::named(std::size_t element) const {
  Cell cell = yours_[element];
  const auto has_value = [&](const Cell& other) { return other.value == cell.value; };
  if (element >= size()) {
    cell.number = "past the end";
  } else if (has_value(expected_[element])) {
    cell.number = expected_[element].number;
  } else if (const auto twin = std::find_if(expected_.begin(), expected_.end(), has_value);
             twin != expected_.end()) {
    cell.number = twin->number;
  } else if (cell.value && others_.count(*cell.value) != 0) {
    cell.number = others_.at(*cell.value);
  }
  return cell;
}

bool Map::is_written(std::size_t element) const {
  const Cell& cell = yours_[element];
  return knows_threads ? cell.writer.thread != practice::nobody : cell.value.has_value();
}

bool Map::value_differs(std::size_t element) const {
  return element >= size() || yours_[element].value != expected_[element].value;
}

bool Map::thread_differs(std::size_t element) const {
  const Cell& seen = yours_[element];
  const practice::Writer wanted = expected(element).writer;
  return knows_threads && wanted.thread != any_thread &&
         (seen.writer.thread != wanted.thread || seen.has_several_writers());
}

std::optional<std::size_t> Map::first_difference() const {
  for (const auto differs : {&Map::value_differs, &Map::thread_differs}) {
    for (std::size_t element = 0; element < reach(); ++element) {
      if ((this->*differs)(element)) return element;
    }
  }
  return std::nullopt;
}

Map& Map::keep(const std::vector<practice::Writer>& writers) {
  for (std::size_t element = 0; element < writers.size(); ++element) {
    if (writers[element].thread == practice::nobody) continue;
    yours_.resize(std::max(reach(), element + 1));
    yours_[element].writer = writers[element];
  }
  show(false);
  return *this;
}

// A check may go on to record more maps, but it reports its first failure.
void Map::show(bool is_wrong) const {
  std::optional<Map>& kept = kept_map();
  if (kept && kept->is_wrong_) return;
  kept = *this;
  kept->is_wrong_ = is_wrong;
}

Verdict Map::none_is(const char* fault, const std::function<bool(std::size_t)>& has_fault) const {
  std::size_t count = 0, first = 0;
  for (std::size_t element = 0; element < size(); ++element) {
    if (has_fault(element) && count++ == 0) first = element;
  }
  if (count == 0) return verdict(true, "", "");
  show(true);
  std::string seen = number_and_value(named(first)) + format(" in %s[%zu]", array_.c_str(), first);
  if (size() > 1) {
    seen += "; " + format_count(count) + " of " + format_count(size()) + " elements " +
            (count == 1 ? "is " : "are ") + fault;
  }
  return verdict(false, seen, number_and_value(expected(first)));
}

Verdict Map::all_written() const {
  return none_is("not written", [&](std::size_t element) { return !is_written(element); });
}

Verdict Map::right_values() const {
  const Verdict values = none_is("wrong", [&](std::size_t i) { return value_differs(i); });
  return values.passed() ? guards_ : values;
}

Verdict Map::wrong_writer(std::size_t element, const std::string& wanted) const {
  show(true);
  return verdict(false,
                 format("that %s[%zu] was written by ", array_.c_str(), element) +
                     yours(element).thread_text(),
                 wanted + " alone");
}

Verdict Map::one_thread_each() const {
  for (std::size_t element = 0; element < size(); ++element) {
    if (yours(element).has_several_writers()) return wrong_writer(element, "one thread");
  }
  return verdict(true, "", "");
}

Verdict Map::right_threads() const {
  for (std::size_t element = 0; element < size(); ++element) {
    if (thread_differs(element)) return wrong_writer(element, expected(element).thread_text());
  }
  return verdict(true, "", "");
}

std::optional<Map>& kept_map() {
  static std::optional<Map> kept;
  return kept;
}

}  // namespace course
