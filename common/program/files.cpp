#include "program/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <tuple>

namespace course {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void refuse(const char* action, const fs::path& path, int cause = errno) {
  throw std::system_error(cause, std::generic_category(),
                          std::string("cannot ") + action + " '" + path.string() + "'");
}

// A file beside the target, because only a rename within one file system is atomic.
class Draft {
 public:
  explicit Draft(const fs::path& path) : shown_(path), target_(fs::weakly_canonical(path)) {
    if (!target_.has_filename()) refuse("write", shown_, ENOENT);
    // A rename would put a plain file in the place of a device or a pipe.
    if (fs::exists(target_) && !fs::is_regular_file(target_)) {
      refuse("write", shown_, fs::is_directory(target_) ? EISDIR : EINVAL);
    }
    draft_ = target_.string() + ".part" + std::to_string(getpid());
    std::remove(draft_.c_str());  // a killed run with this process id may have left one
    // The draft of an existing file is private until it has that file's mode.
    const mode_t mode = fs::exists(target_) ? 0600 : 0666;
    const int descriptor = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor >= 0) file_.reset(fdopen(descriptor, "wb"));
    if (!file_) refuse("write", shown_);
  }
  ~Draft() { std::remove(draft_.c_str()); }

  void commit(std::string_view contents) {
    copy_owner_and_mode();
    if (std::fwrite(contents.data(), 1, contents.size(), file_.get()) != contents.size() ||
        std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0 ||
        std::rename(draft_.c_str(), target_.c_str()) != 0) {
      refuse("write", shown_);
    }
  }

 private:
  void copy_owner_and_mode() const {
    struct stat old{};
    if (stat(target_.c_str(), &old) != 0) return;  // a new file
    // A member of the group may set the group, but only root may set the owner.
    const int draft = fileno(file_.get());
    std::ignore = fchown(draft, geteuid(), old.st_gid);
    std::ignore = fchown(draft, old.st_uid, old.st_gid);
    if (fchmod(draft, old.st_mode & 07777) != 0) refuse("write", shown_);
  }

  fs::path shown_, target_, draft_;
  File file_;
};

bool is_still_named(int descriptor, const std::string& path) {
  struct stat opened{}, named{};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

void replace_file(const fs::path& path, std::string_view contents) { Draft(path).commit(contents); }

void require_writable(const fs::path& path) { const Draft trial(path); }

FileClaim::FileClaim(const fs::path& path)
    : lock_path_(fs::weakly_canonical(path).string() + ".in-use") {
  while (true) {
    descriptor_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) refuse("write", lock_path_);
    const bool is_taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // An owner that has just ended has removed the file that was opened here.
    if (!is_taken && is_still_named(descriptor_, lock_path_)) return;
    close(descriptor_);
    if (is_taken) {
      throw std::runtime_error("another run is using '" + path.string() +
                               "': wait until it ends, or name another file");
    }
  }
}

FileClaim::~FileClaim() {
  std::remove(lock_path_.c_str());
  close(descriptor_);
}

std::string read_file(const fs::path& path, std::uintmax_t limit) {
  std::error_code error;
  const std::uintmax_t size = std::min(fs::file_size(path, error), limit);
  if (error) refuse("read", path, error.value());
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse("read", path);
  std::string contents(size, '\0');
  if (std::fread(contents.data(), 1, size, file.get()) != size) refuse("read", path, EIO);
  return contents;
}

}  // namespace course
