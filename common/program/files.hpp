// Whole files. Errors are exceptions that name the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace course {

// Afterwards the file holds all of `contents`, or, after an error, a crash or a power cut, all
// that it held before. It keeps its mode, and its group and owner where this user may set them.
void replace_file(const std::filesystem::path& path, std::string_view contents);

// Throws now what replace_file would throw for this path after a long run.
void require_writable(const std::filesystem::path& path);

// Keeps other programs that claim the same file away from it, until this object or its process
// ends. The constructor throws if one of them came first. The lock is on PATH.in-use, because
// replace_file puts a new file in PATH's place. A file system that has no locks refuses nobody.
class FileClaim {
 public:
  explicit FileClaim(const std::filesystem::path& path);
  ~FileClaim();
  FileClaim(const FileClaim&) = delete;
  FileClaim& operator=(const FileClaim&) = delete;

 private:
  std::string lock_path_;
  int descriptor_ = -1;
};

// The whole file, or its first `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::uintmax_t limit = UINTMAX_MAX);

}  // namespace course
