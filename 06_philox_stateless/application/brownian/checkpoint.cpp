#include "checkpoint.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <stdexcept>

#include "checks/format.hpp"
#include "gpu/free_memory.hpp"
#include "program/files.hpp"

namespace philox_stateless::brownian {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the file is a copy of memory");

constexpr std::string_view magic = "GPURANDB";
constexpr std::uint64_t format_version = 1;

// Between the magic and the particles. The checksum of everything before it ends the file.
struct Header {
  std::uint64_t version;
  gpurand::generator generator;
  std::uint64_t particles;
};
constexpr std::size_t particles_start = magic.size() + sizeof(Header);
constexpr std::size_t checksum_bytes = sizeof(std::uint64_t);

// 64-bit FNV-1a. Any one changed byte changes it.
std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

template <class T>
std::string_view bytes_of(const T* values, std::size_t n = 1) {
  return {reinterpret_cast<const char*>(values), n * sizeof(T)};
}

template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  if (bytes.size() < offset + sizeof(T)) throw std::invalid_argument("it is cut short");
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

// All that can be checked from a file's first bytes and its size, before the rest is read.
Header checked_header(std::string_view start, std::uint64_t file_size) {
  if (start.substr(0, magic.size()) != magic) {
    throw std::invalid_argument("it is not a Brownian checkpoint");
  }
  const auto header = read_at<Header>(start, magic.size());
  if (header.version != format_version) {
    throw std::invalid_argument("it has format version " + std::to_string(header.version) +
                                ", and this program reads version " +
                                std::to_string(format_version));
  }
  if (header.particles > max_particles)
    throw std::invalid_argument("its particle count is damaged");

  const std::uint64_t size = particles_start + header.particles * sizeof(Particle) + checksum_bytes;
  if (file_size < size) throw std::invalid_argument("it is cut short");
  if (file_size > size) throw std::invalid_argument("it has bytes past its end");
  return header;
}

}  // namespace

std::string encode(const Simulation& simulation) {
  const Header header{format_version, simulation.generator, simulation.particles.size()};
  std::string bytes(magic);
  bytes.reserve(magic.size() + sizeof header + header.particles * sizeof(Particle) +
                checksum_bytes);
  bytes += bytes_of(&header);
  bytes += bytes_of(simulation.particles.data(), header.particles);
  const std::uint64_t sum = checksum(bytes);
  bytes += bytes_of(&sum);
  return bytes;
}

Simulation decode(std::string_view bytes) {
  const Header header = checked_header(bytes, bytes.size());
  const std::size_t end = bytes.size() - checksum_bytes;
  if (read_at<std::uint64_t>(bytes, end) != checksum(bytes.substr(0, end))) {
    throw std::invalid_argument("it is damaged: the checksum differs");
  }

  Simulation simulation{header.generator, std::vector<Particle>(header.particles)};
  std::copy(bytes.begin() + particles_start, bytes.begin() + end,
            reinterpret_cast<char*>(simulation.particles.data()));
  return simulation;
}

void save(const Simulation& simulation, const std::filesystem::path& path) {
  course::replace_file(path, encode(simulation));
}

Simulation load(const std::filesystem::path& path) {
  try {
    const std::string start = course::read_file(path, particles_start);
    const std::uint64_t size = std::filesystem::file_size(path);
    checked_header(start, size);
    course::require_cpu_memory(2 * static_cast<double>(size));  // the bytes, and the particles
    return decode(course::read_file(path));
  } catch (const std::invalid_argument& fault) {
    throw std::invalid_argument("cannot resume from '" + path.string() + "': " + fault.what());
  }
}

std::string fingerprint(const Simulation& simulation) {
  const std::string bytes = encode(simulation);
  return course::format("%016" PRIx64,
                        read_at<std::uint64_t>(bytes, bytes.size() - checksum_bytes));
}

}  // namespace philox_stateless::brownian
