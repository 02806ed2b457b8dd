#pragma once

namespace practice {

// An algorithm that runs as a loop on the host becomes a piece of work once it touches the device.
void begin_thrust_work();

// Is this one of the sums that call a functor once for each element? Others may call it again, so
// their draws would seem to repeat.
bool in_thrust_sum();

}  // namespace practice
