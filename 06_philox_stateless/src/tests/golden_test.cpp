// The stream format, pinned by the digests in distributions/.
#include <cstring>

#include "gpurand/fill.hpp"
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

template <class Distribution>
std::string digest_of_fill(const Distribution& distribution) {
  std::vector<typename Distribution::value_type> values(65'536);
  gpurand::fill(at, distribution, values.data(), values.size(), gpurand::cpu());
  Bits bits(values.size());
  for (std::size_t i = 0; i < bits.size(); ++i) std::memcpy(&bits[i], &values[i], sizeof values[i]);
  return digest(bits);
}

}  // namespace

TEST_CASE("fills have the digests that release 1.0 gave") {
  using namespace gpurand;
  CHECK(digest_of_fill(uniform<float>(-2, 3)) == "0x1dc11844bce0759f");
  CHECK(digest_of_fill(uniform<double>(-2, 3)) == "0xbf308e2d7638f4fe");
  CHECK(digest_of_fill(normal<float>(1, 2)) == "0x045bde07a6e48723");
  CHECK(digest_of_fill(normal<double>(1, 2)) == "0xffa46ec79b432406");
  CHECK(digest_of_fill(fast_normal(1, 2)) == "0x045bde07a6e48723");
  CHECK(digest_of_fill(below(1000)) == "0x154033f56890d465");
}

TEST_CASE("65,536 values of each distribution have their pinned digest") {
  for (const Subject& example : subjects().examples) {
    CAPTURE(example.name);
    CHECK(digest(example.values_at(at, 65'536)) == course::format("0x%016lx", example.digest));
  }
}
