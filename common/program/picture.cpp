#include "program/picture.hpp"

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <utility>

#include "checks/format.hpp"
#include "program/files.hpp"
#include "program/process.hpp"

namespace course {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// ./course names one that has matplotlib.
std::string python() {
  const char* chosen = std::getenv("COURSE_PYTHON");
  return chosen && *chosen ? chosen : "python3";
}

// What Python writes, given these arguments and this input.
std::string run_python(std::vector<const char*> arguments, const std::string& input) {
  const File in(std::tmpfile(), std::fclose), out(std::tmpfile(), std::fclose);
  if (!in || !out || std::fputs(input.c_str(), in.get()) < 0 ||
      std::fseek(in.get(), 0, SEEK_SET) != 0) {
    throw std::runtime_error("cannot write the picture's data to a temporary file");
  }
  const std::string program = python();
  arguments.insert(arguments.begin(), {program.c_str(), "-B", COURSE_DRAW_PICTURE});
  if (!run_program(arguments, fileno(in.get()), fileno(out.get()))) {
    throw std::runtime_error("could not draw the picture; that takes matplotlib in " + program +
                             ", and the checkout that this program was built from. ./course run "
                             "gets matplotlib, and COURSE_PYTHON chooses another Python");
  }
  return read_file("/proc/self/fd/" + std::to_string(fileno(out.get())));
}

}  // namespace

Picture::Picture(std::filesystem::path script, std::filesystem::path file)
    : script_(std::move(script)), file_(std::move(file)), format_(file_.extension()) {
  for (char& letter : format_) letter = static_cast<char>(std::tolower(letter));
  if (format_ != ".png" && format_ != ".svg" && format_ != ".jpg" && format_ != ".jpeg") {
    throw std::invalid_argument("the picture's name must end in .png, .svg or .jpg, but it is '" +
                                file_.string() + "'");
  }
  require_writable(file_);
  run_python({"--help"}, "");  // which imports matplotlib
}

void Picture::add_line(const std::string& name, const std::vector<double>& values) {
  lines_ += name;
  for (const double value : values) lines_ += format(" %.9g", value);
  lines_ += '\n';
}

void Picture::save() const {
  replace_file(file_, run_python({script_.c_str(), format_.substr(1).c_str()}, lines_));
}

}  // namespace course
