// Gathers the instances of a mistake into one finding, and prints or keeps it.
#pragma once

#include <cstdint>
#include <string>

#include "lines.hpp"
#include "mistakes.hpp"

namespace practice {

struct Report {
  Mistake mistake;
  const char* work_name;
  const void* subject;   // the array, or the launch that set up the states
  Site site;             // 0 if it is not known
  std::uint64_t thread;  // that made the first instance
  std::uint64_t instances = 1;
  std::string line, what;  // `what` is whole sentences
};

// Counts an instance in the running work. Returns the report if this is its first instance, for
// the caller to fill in `line` and `what`.
Report* first_instance(Mistake mistake, const void* subject = nullptr, Site site = 0);

// Gives out the new reports, but not those that only follow from another.
void publish_findings();

bool findings_are_collected();

}  // namespace practice
