// A simulation as a file. docs/stream-format.md gives the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "simulation.hpp"

namespace philox_stateless::brownian {

std::string encode(const Simulation& simulation);
// Throws std::invalid_argument, naming the fault, for anything but a whole checkpoint.
Simulation decode(std::string_view bytes);

// Saving is atomic, and errors name the file.
void save(const Simulation& simulation, const std::filesystem::path& path);
Simulation load(const std::filesystem::path& path);

// The checkpoint's checksum, as 16 hex digits: equal for two runs that end on the same bits.
std::string fingerprint(const Simulation& simulation);

}  // namespace philox_stateless::brownian
