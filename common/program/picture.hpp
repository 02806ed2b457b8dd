// A program's picture. The program collects named arrays, and a short script beside it draws them
// with matplotlib: common/tools/figures/draw_picture.py says what such a script defines.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace course {

class Picture {
 public:
  // Throws now, and not after a long run, if the file can't be written or drawn. Its name ends in
  // .png, .svg or .jpg, and that chooses the format.
  Picture(std::filesystem::path script, std::filesystem::path file);

  // Values that are added under the same name again follow the earlier ones.
  template <class T>
  void add(const std::string& name, const std::vector<T>& values) {
    add_line(name, {values.begin(), values.end()});
  }
  void add(const std::string& name, double value) { add_line(name, {value}); }
  // One line of words. The script gets a list of all that were added under the name.
  void add_text(const std::string& name, const std::string& text) {
    lines_ += name + "=" + text + "\n";
  }

  void save() const;

 private:
  void add_line(const std::string& name, const std::vector<double>& values);

  std::filesystem::path script_, file_;
  std::string format_, lines_;
};

}  // namespace course
