// From addresses in the program's code to lines in the user's files.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace practice {

// The calls that led here, innermost first, as offsets into the program. Unused places hold 0.
using Trace = std::array<std::uint32_t, 20>;
Trace trace_here();

// A load or store in the code, as a small number.
using Site = std::uint32_t;
inline constexpr unsigned site_bits = 18;
Site site_of(const void* return_address);

// "file.cu:12": the innermost line that lies in no library's header. These take a moment.
std::string line_of(const Trace& trace);
std::string line_of(Site site);
std::string line_after(const char* words, const Trace& trace);  // empty if the line is not known
bool on_same_line(Site a, Site b);

// Relative to the working folder, if it lies inside that.
std::string short_path(const std::string& path);

// Is this one of the program's constants, which nvcc would have copied to the card?
bool is_read_only(std::uintptr_t address);

}  // namespace practice
