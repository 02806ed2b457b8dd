// What the steps refuse before they write anything: more values than the engine has, and an
// interval that holds none.
#include <sstream>
#include <stdexcept>
#include <string>

#include "thrust_counting.hpp"

namespace thrust_counting {

std::uint32_t Cursor::take(std::size_t n) {
  if (n > period - position_) {
    throw std::out_of_range("the engine repeats after " + std::to_string(period) +
                            " values: asked for " + std::to_string(n) + " with " +
                            std::to_string(period - position_) + " left");
  }
  const std::uint32_t first = position_;
  position_ += static_cast<std::uint32_t>(n);
  return first;
}

Uniform::Uniform(float low, float high)
    : low_(low), width_(high - low), below_high_(std::nextafter(high, low)) {
  if (!(low < high) || !std::isfinite(width_)) {
    std::ostringstream message;
    message << "an interval needs low < high and a finite width, not [" << low << ", " << high
            << ")";
    throw std::invalid_argument(message.str());
  }
}

}  // namespace thrust_counting
