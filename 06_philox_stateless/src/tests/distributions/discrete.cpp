// The tables themselves are tested in ../tables/alias_table_test.cpp.
#include <numeric>

#include "gpurand/tables.hpp"
#include "own_tests.hpp"

using namespace gpurand;

namespace {

template <class T>
discrete<T> over(const std::vector<T>& table) {
  return {table.data(), table.size()};
}

template <class T>
std::vector<T> ramp_table() {
  std::vector<double> weights(1000);
  std::iota(weights.begin(), weights.end(), 0.1);
  return alias_table<T>(weights.data(), weights.size());
}

template <class T>
Facts<discrete<T>> facts_with(const std::string& type, std::uint64_t ramp_digest,
                              std::uint64_t poisson_digest) {
  static const std::vector<T> ramp = ramp_table<T>(), counts = poisson_table<T>(1234.5);
  const T* table = ramp.data();
  return {{{"choice " + type, over(ramp), ramp_digest},
           {"poisson table " + type, over(counts), poisson_digest}},
          errc::bad_table,
          {{table, 0}, {table, 1}, {table, 1000}, {table, 1024}, {table, 0x100000001}}};
}

}  // namespace

template <>
Facts<discrete<std::uint32_t>> facts() {
  return facts_with<std::uint32_t>("u32", 0x71f12970b1aa86f6, 0xde827ae4dd7a2747);
}

template <>
Facts<discrete<std::int64_t>> facts() {
  return facts_with<std::int64_t>("i64", 0x0cf1ee4cccfb524b, 0x1a340bc327961e3a);
}

TEST_CASE("the first choices are those in the documentation") {
  // [first]
  const double weights[] = {1, 2, 5};
  const std::vector<std::uint32_t> table = alias_table(weights, 3);
  CHECK(table == std::vector<std::uint32_t>{0x80000002, 1, 2, 2, 0});
  check_first(discrete(table.data(), table.size()), {2, 2, 2, 1});
  // [/first]
}
