#include "results_file.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <system_error>

#include "program/files.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// `field` is a piece of JSON without its white space.
bool has_field(const fs::path& file, const char* field) {
  constexpr std::uintmax_t most_bytes = 1 << 24;  // far more than any run writes
  if (!fs::is_regular_file(file)) return false;
  std::string text = course::read_file(file, most_bytes);
  const auto is_space = [](unsigned char c) { return std::isspace(c) != 0; };
  text.erase(std::remove_if(text.begin(), text.end(), is_space), text.end());
  return text.find(field) != std::string::npos;
}

}  // namespace

bool holds_full_run(const fs::path& file) {
  return has_field(file, R"("quick":"false")") && !has_field(file, R"("partial":"true")");
}

fs::path results_path(fs::path folder, bool is_partial, bool has_card) {
  const auto is_worth_more = [&](const fs::path& file) {
    return holds_full_run(file) && (is_partial || (!has_card && !has_field(file, R"("card":"")")));
  };
  while (is_worth_more(folder / "results.json")) folder /= "partial";

  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create the folder '" + folder.string() + "'");
  course::require_writable(folder / "results.json");
  return folder / "results.json";
}

}  // namespace bench
