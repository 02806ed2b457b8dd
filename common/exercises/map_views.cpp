#include "map_views.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

namespace course {
namespace {

constexpr std::size_t rows_in_terminal = 8, most_shown_whole = 13;
constexpr std::size_t strip_width = 64, cells_in_close_up = 32;

// `count` elements, of which up to two come before the first difference.
std::vector<std::size_t> close_up(const Map& map, std::size_t count) {
  const std::size_t first = std::max<std::size_t>(map.first_difference().value_or(0), 2) - 2;
  const std::size_t end = std::min(map.reach(), first + count);
  std::vector<std::size_t> elements;
  for (std::size_t i = end - std::min(end, count); i < end; ++i) elements.push_back(i);
  return elements;
}

// From best to worst, so that a stretch of elements can show the worst among them.
enum Mark { as_expected, other_thread, several_threads, other_number, not_written, past_the_end };
constexpr char letters[] = ".tsx_!";
constexpr const char* meanings[] = {"as expected",    "another thread", "several threads",
                                    "another number", "not written",    "past the end"};

Mark mark_of(const Map& map, std::size_t element) {
  if (element >= map.size()) return past_the_end;
  if (map.value_differs(element)) return map.yours(element).value ? other_number : not_written;
  if (!map.thread_differs(element)) return as_expected;
  return map.yours(element).has_several_writers() ? several_threads : other_thread;
}

// One letter for each stretch of the array.
std::string strip(const Map& map) {
  const std::size_t each = (map.reach() + strip_width - 1) / strip_width;
  std::string marks;
  for (std::size_t first = 0; first < map.reach(); first += each) {
    Mark worst = as_expected;
    for (std::size_t i = first; i < std::min(first + each, map.reach()); ++i) {
      worst = std::max(worst, mark_of(map, i));
    }
    marks += letters[worst];
  }
  return format("\n      The whole array, with %s to a mark:\n      [%s]\n",
                each == 1 ? "one element" : (format_count(each) + " elements").c_str(),
                marks.c_str());
}

// Explains the letters that the map has, from `best` on.
std::string legend(const Map& map, Mark best) {
  std::set<Mark> used;
  for (std::size_t element = 0; element < map.reach(); ++element) {
    used.insert(mark_of(map, element));
  }
  std::string text = "    ";
  for (const Mark mark : used) {
    if (mark >= best) text += format("   %c %s", letters[mark], meanings[mark]);
  }
  return text + "\n";
}

}  // namespace

std::string small_map(const Map& map) {
  const auto row = [&](char mark, const std::string& element, const std::string& your_thread,
                       const std::string& yours, const std::string& thread,
                       const std::string& expected) {
    const int width = Map::knows_threads ? 18 : 0;
    return format("      %c %7s   %-*.*s%-22s | %-*.*s%s\n", mark, element.c_str(), width, width,
                  your_thread.c_str(), yours.c_str(), width, width, thread.c_str(),
                  expected.c_str());
  };
  std::string text = "\n      Your map of `" + map.array() + "`, beside the expected one." +
                     (Map::knows_threads ? " T3 is thread 3 of the whole grid.\n" : "\n");
  text += row(' ', "element", "your thread", "your number", "expected thread", "expected number");
  const bool is_short = map.reach() <= most_shown_whole;
  for (const std::size_t element : close_up(map, is_short ? map.reach() : rows_in_terminal)) {
    const Cell yours = map.named(element), expected = map.expected(element);
    const Mark mark = mark_of(map, element);
    text +=
        row(mark == as_expected ? ' ' : letters[mark], std::to_string(element), yours.thread_text(),
            yours.number_text(), expected.thread_text(), expected.number_text());
  }
  return text + (is_short ? legend(map, other_thread) : strip(map) + legend(map, as_expected));
}

void add_map(Picture& picture, const Map& map) {
  picture.add_text("array", map.array());
  for (const char* meaning : meanings) picture.add_text("meanings", meaning);
  const auto add_cell = [&](const std::string& side, const Cell& cell) {
    const bool has_thread = cell.writer.thread < any_thread;
    picture.add(side + "_threads", has_thread ? static_cast<double>(cell.writer.thread) : NAN);
    picture.add(side + "_values", cell.value.value_or(NAN));
  };
  for (std::size_t element = 0; element < map.reach(); ++element) {
    picture.add("marks", mark_of(map, element));
    add_cell("your", map.yours(element));
    add_cell("expected", map.expected(element));
  }
  for (const std::size_t element : close_up(map, cells_in_close_up)) {
    picture.add("close_up", static_cast<double>(element));
    const auto add_label = [&](const std::string& side, const Cell& cell) {
      picture.add_text(side + "_writers", Map::knows_threads ? cell.thread_text() : "");
      picture.add_text(side + "_numbers", cell.number_text());
    };
    add_label("your", map.named(element));
    add_label("expected", map.expected(element));
  }
}

}  // namespace course
