// What a result depends on, and nothing that tells whose machine it is.
#pragma once

#include <cstddef>
#include <string>

namespace bench {

struct Machine {
  std::string card, gpu_problem;  // one of the two is empty
  std::string driver, toolkit, cpu;
  std::size_t l2_bytes = 0;
};

Machine this_machine();

}  // namespace bench
