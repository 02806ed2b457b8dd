// Prints the bytes that application/shards must write, from one plain fill.
#include <cstdio>
#include <vector>

#include "gpurand/fill.hpp"

int main() {
  std::vector<float> noise(std::size_t{37} * 41 * 43);
  gpurand::fill({1234, 0, 0}, gpurand::normal<float>(), noise.data(), noise.size(), gpurand::cpu());
  return std::fwrite(noise.data(), sizeof(float), noise.size(), stdout) == noise.size() ? 0 : 1;
}
