// translate.py puts one of these at the start of each of Thrust's algorithms.
#pragma once

#include <type_traits>

#include "launch.hpp"

namespace practice {

struct StreamPolicy;

// thrust.hpp says for which policies this holds.
template <class Policy, class = void>
struct IsOnDevice : std::false_type {};

class ThrustCall {
 public:
  // For copies, which may cross between the host and the device under any policy.
  explicit ThrustCall(const char* algorithm) {
    enter_thrust(algorithm, as_meant(nullptr), false, true);
  }

  template <template <class> class Base, class Policy>
  ThrustCall(const char* algorithm, const Base<Policy>& policy) {
    if constexpr (std::is_same_v<Policy, StreamPolicy>) {
      const auto& chosen = static_cast<const Policy&>(policy);
      enter_thrust(algorithm, as_meant(chosen.cuda_stream), true, chosen.waits);
    } else if constexpr (IsOnDevice<Policy>::value) {
      enter_thrust(algorithm, as_meant(nullptr), true, true);
    } else {
      entered_ = false;
    }
  }

  ~ThrustCall() {
    if (entered_) leave_thrust();
  }

 private:
  bool entered_ = true;
};

}  // namespace practice
