#include "lines.hpp"

#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <map>
#include <unordered_map>
#include <vector>

#include "checks/format.hpp"

namespace practice {
namespace {

struct Span {
  std::uintptr_t start, size;
  bool holds(std::uintptr_t address) const { return address - start < size; }
};

struct Image {
  std::uintptr_t base = 0;
  Span code{};
  std::vector<Span> constants;  // those of the shared libraries too
};

const Image& image() {
  static const Image loaded = [] {
    Image found;
    const auto note = [](dl_phdr_info* object, std::size_t, void* data) {
      Image& into = *static_cast<Image*>(data);
      for (int i = 0; i < object->dlpi_phnum; ++i) {
        const auto& part = object->dlpi_phdr[i];
        const Span span{object->dlpi_addr + part.p_vaddr, part.p_memsz};
        const bool is_loaded = part.p_type == PT_LOAD;
        if (is_loaded && (part.p_flags & PF_X) != 0 &&
            into.code.size == 0) {  // the program is first
          into.base = object->dlpi_addr;
          into.code = span;
        }
        if (part.p_type == PT_GNU_RELRO || (is_loaded && (part.p_flags & PF_W) == 0)) {
          into.constants.push_back(span);
        }
      }
      return 0;
    };
    dl_iterate_phdr(note, &found);
    return found;
  }();
  return loaded;
}

// Of the call itself, which ends just before its return address. 0 outside the program.
std::uint32_t offset_of(const void* return_address) {
  const auto address = reinterpret_cast<std::uintptr_t>(return_address) - 1;
  return image().code.holds(address) ? static_cast<std::uint32_t>(address - image().base) : 0;
}

std::vector<std::uint32_t>& site_offsets() {
  static std::vector<std::uint32_t> offsets{0};
  return offsets;
}

bool is_users(const std::string& line) {
  static const char* const others[] = {"??",
                                       "/include/c++/",
                                       "/usr/include/",
                                       "/include/curand",
                                       "/include/cuda",
                                       "/thrust/",
                                       "/cccl/",
                                       "practice_gpu/include/",
                                       "/include/gpurand/",
                                       "cuda_check.hpp",
                                       "gpu/guarded_buffer."};
  return std::none_of(std::begin(others), std::end(others),
                      [&](const char* part) { return line.find(part) != std::string::npos; });
}

std::string find_line(const Trace& trace) {
  std::string command = course::format("'%s' -i -e /proc/%d/exe", PRACTICE_ADDR2LINE, getpid());
  for (const std::uint32_t offset : trace) command += course::format(" %x", offset);
  // NOLINTNEXTLINE(bugprone-command-processor): the command holds only our own words
  FILE* lines = popen(command.c_str(), "r");
  if (lines == nullptr) return "";
  std::string found;
  for (char text[4096]; std::fgets(text, sizeof text, lines) != nullptr;) {
    std::string line(text, std::strcspn(text, "\n"));
    line = line.substr(0, line.find(" (discriminator"));
    if (found.empty() && is_users(line) && line.back() != '?') found = short_path(line);
  }
  pclose(lines);
  return found;
}

std::string known_line(const Trace& trace) {
  static std::map<Trace, std::string> known;
  const auto [entry, is_new] = known.try_emplace(trace);
  if (is_new) entry->second = find_line(trace);
  return entry->second;
}

Site find_site(const void* return_address) {
  static std::unordered_map<const void*, Site> sites;
  auto& offsets = site_offsets();
  if (offsets.size() == 1U << site_bits) return 0;
  const auto [entry, is_new] = sites.try_emplace(return_address, offsets.size());
  if (is_new) offsets.push_back(offset_of(return_address));
  return entry->second;
}

}  // namespace

Trace trace_here() {
  void* frames[64];
  const int depth = backtrace(frames, std::size(frames));
  Trace trace{};
  std::size_t used = 0;
  for (int i = 0; i < depth && used < trace.size(); ++i) {
    if (const std::uint32_t offset = offset_of(frames[i])) trace[used++] = offset;
  }
  return trace;
}

Site site_of(const void* return_address) {
  static std::pair<const void*, Site> recent[4096];
  auto& entry = recent[reinterpret_cast<std::uintptr_t>(return_address) / 4 % std::size(recent)];
  if (entry.first != return_address) entry = {return_address, find_site(return_address)};
  return entry.second;
}

std::string line_of(const Trace& trace) {
  const std::string line = known_line(trace);
  return line.empty() ? "an unknown line" : line;
}

std::string line_after(const char* words, const Trace& trace) {
  const std::string line = known_line(trace);
  return line.empty() ? "" : words + line;
}

// Where nothing was inlined, a site may lie in a library's header. The callers then know more.
std::string line_of(Site site) {
  const std::string line = known_line({site_offsets()[site]});
  return line.empty() ? line_of(trace_here()) : line;
}

bool on_same_line(Site a, Site b) {
  return known_line({site_offsets()[a]}) == known_line({site_offsets()[b]});
}

std::string short_path(const std::string& path) {
  char folder[4096];
  if (getcwd(folder, sizeof folder) == nullptr) return path;
  const std::string prefix = std::string(folder) + "/";
  return path.rfind(prefix, 0) == 0 ? path.substr(prefix.size()) : path;
}

bool is_read_only(std::uintptr_t address) {
  const auto& spans = image().constants;
  return std::any_of(spans.begin(), spans.end(), [=](Span span) { return span.holds(address); });
}

}  // namespace practice
