// Release 1.0's gpurand::fill, for each of its distributions.
#include <cstring>
#include <gpurand/fill.hpp>
#include <vector>

#include "expect.h"

using namespace gpurand;

namespace {

constexpr generator saved{};
constexpr target on_cpu = cpu(), on_gpu = gpu(), replayable = gpu_replayable(nullptr, &saved);
static_assert(on_cpu.where == target::kind::cpu && on_gpu.cuda_stream == nullptr &&
              replayable.device_copy == &saved);

// Depends on every bit of 65,536 values, and on their order.
template <class Distribution>
std::uint64_t digest(const Distribution& distribution) {
  std::vector<typename Distribution::value_type> out(65'536);
  fill({0x0123456789abcdef, 0xfedcba9876543210, 0x3fffffffd}, distribution, out.data(), out.size(),
       cpu());
  std::uint64_t hash = 0;
  for (const auto value : out) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15;
  }
  return hash;
}

errc refusal(float stddev, float* out) try {
  fill<normal<float>>({}, normal<float>(0, stddev), out, 1, cpu());
  return errc::ok;
} catch (const error& failure) {
  return failure.code();
}

}  // namespace

int main() try {
  EXPECT(digest(bits32()) == 0xe5427729f1c14c33);
  EXPECT(digest(bits64()) == 0xd59a73649dd1a457);
  EXPECT(digest(uniform<float>(-2, 3)) == 0x1dc11844bce0759f);
  EXPECT(digest(uniform<double>(-2, 3)) == 0xbf308e2d7638f4fe);
  EXPECT(digest(normal<float>(1, 2)) == 0x045bde07a6e48723);
  EXPECT(digest(normal<double>(1, 2)) == 0xffa46ec79b432406);
  EXPECT(digest(fast_normal(1, 2)) == 0x045bde07a6e48723);
  EXPECT(digest(bernoulli(0.3)) == 0x4a19f230406bcc0d);
  EXPECT(digest(below(1000)) == 0x154033f56890d465);
  float out = 0;
  EXPECT(refusal(-1, &out) == errc::bad_normal && refusal(1, nullptr) == errc::null_pointer);
  puts("as in release 1.0");
} catch (const std::exception& failure) {
  puts(failure.what());
  return 1;
}
