#include "own_tests.hpp"

using namespace gpurand;

template <>
Facts<bits32> facts() {
  return {{{"bits32", bits32(), 0xe5427729f1c14c33}}};
}

template <>
Facts<bits64> facts() {
  return {{{"bits64", bits64(), 0xd59a73649dd1a457}}};
}

TEST_CASE("the first words are those in the documentation") {
  // [first]
  check_first(bits32(), {0xe73404cf, 0x8cedc5d3, 0x3f071736, 0x0a0afddd});
  check_first(bits64(), {0x8cedc5d3e73404cf, 0x0a0afddd3f071736});
  // [/first]
}
