// Every load and store comes here, to be asked whether its maker may touch that memory.
#pragma once

#include <cstddef>
#include <string>

#include "mistakes.hpp"
#include "races.hpp"

namespace practice {

// For the program's own code, on the host or in a kernel.
void watch(const volatile void* pointer, std::size_t bytes, Use use, const void* caller);

// For a copy or a fill, before it is queued. Reports a range that runs out of its allocation, or
// plain host memory where `needs_device` is set.
bool is_valid_range(const char* call, const void* pointer, std::size_t bytes, Use use,
                    bool needs_device);
// For the same work as it runs.
void watch_range(const void* pointer, std::size_t bytes, Use use);

// A finding about the arguments of a call.
void report_call(const char* call, Mistake mistake, const std::string& what);

}  // namespace practice
