#pragma once

namespace practice {

// An algorithm that runs as a loop on the host becomes a piece of work once it touches the device.
void begin_thrust_work();

}  // namespace practice
