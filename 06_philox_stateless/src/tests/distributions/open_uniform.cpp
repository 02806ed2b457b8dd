#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<open_uniform<float>> facts() {
  return {{{"open uniform float", open_uniform<float>(), 0x97d5d862cfaddc5c}}};
}

template <>
Facts<open_uniform<double>> facts() {
  return {{{"open uniform double", open_uniform<double>(), 0x96ead62cdc1c216b}}};
}

TEST_CASE("the first open uniforms are those in the documentation") {
  // [first]
  check_first(open_uniform<float>(), {0.903137445f, 0.550503075f, 0.246201932f, 0.0392302163f});
  check_first(open_uniform<double>(), {0.55050312446037708, 0.039230219378648769});
  // [/first]
}

TEST_CASE_TEMPLATE("an open uniform is uniform, and reaches neither end: ", T, float, double) {
  constexpr int word_bits = 8 * sizeof(T);
  CHECK(open_uniform<T>()(zeros, 0) == std::ldexp(T{1}, -word_bits - 1));
  CHECK(open_uniform<T>()(ones, 0) == std::nextafter(T{1}, T{0}));
  CHECK_PASSES(looks_uniform(values_at({1, 0, 0}, open_uniform<T>(), sample_size)));
}
