// The stream format, pinned by the digests in distributions/.
#include "subjects.hpp"
#include "testing/testing.hpp"

namespace {

constexpr gpurand::position at{0x0123456789abcdef, 0xfedcba9876543210, 0x3fffffffd};

// Depends on every bit of every value, and on their order.
std::string digest(const Bits& values) {
  std::uint64_t hash = 0;
  for (const std::uint64_t bits : values) hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15;
  return course::format("0x%016lx", hash);
}

}  // namespace

TEST_CASE("65,536 values of each distribution have their pinned digest") {
  for (const Subject& example : subjects().examples) {
    CAPTURE(example.name);
    CHECK(digest(example.values_at(at, 65'536)) == course::format("0x%016lx", example.digest));
  }
}
