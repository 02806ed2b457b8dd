#include "gpu/moderate_log_normal.hpp"
#include "gpurand/curand_port.hpp"
#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

// A wide one overflows and underflows, and so takes another way on the GPU.
template <>
Facts<log_normal<float>> facts() {
  using L = log_normal<float>;
  return {{{"log-normal float", L(0.1f, 1.3f), 0x626e3f625a970c05},
           {"wide log-normal float", L(-10, 40), 0x690a72c6e3a8f992}},
          errc::bad_normal,
          {L(0, -1), L(0, -1e-45f), L(NAN, 1), L(0, NAN), L(INFINITY, 1), L(0, INFINITY)}};
}

template <>
Facts<log_normal<double>> facts() {
  using L = log_normal<double>;
  return {{{"log-normal double", L(0.1, 1.3), 0xddd5f2ebda72bfb1},
           {"wide log-normal double", L(-10, 300), 0xa00a6bf0c19eb7ad}},
          errc::bad_normal,
          {L(0, -1), L(-HUGE_VAL, 1)}};
}

TEST_CASE("the first log-normals are those in the documentation") {
  // [first]
  check_first(log_normal<float>(), {0.822611809f, 0.665659547f, 1.56239629f, 0.199145332f});
  check_first(log_normal<double>(), {2.4830402147747694, 1.8322504260456196});
  // [/first]
}

TEST_CASE_TEMPLATE("the logarithm of a log-normal is normal: ", T, float, double) {
  auto values = values_at({1, 0, 0}, log_normal<T>(2, 3), sample_size);
  for (T& x : values) x = std::log(x);
  CHECK_PASSES(looks_normal(values, 2, 3));
  CHECK_REJECTS(looks_normal(values, 2, 3.1));
}

TEST_CASE_TEMPLATE("a log-normal with bad parameters is NaN: ", T, float, double) {
  for (const auto& refused : facts<log_normal<T>>().refused) {
    CHECK(std::isnan(value_at({}, refused)));
    CHECK(std::isnan(quick_engine(1, 2, 3).draw(refused)));
  }
}

TEST_CASE_TEMPLATE("the GPU's shorter log-normal is the same wherever it is used: ", T, float,
                   double) {
  using Moderate = gpurand::detail::moderate_log_normal<T>;
  int served = 0, declined = 0;
  for (int mean = -750; mean <= 750; mean += 5) {
    for (const T stddev : {T{0}, T{0.5}, T{12}, T{70}}) {
      const log_normal<T> general(static_cast<T>(mean), stddev);
      ++(Moderate::serves(general) ? served : declined);
      if (!Moderate::serves(general)) continue;
      const Moderate shorter{{}, general.logarithm()};
      constexpr std::uint32_t right = 0x400000, left = 0x80400000;  // the angles of the extremes
      for (const block b : {block{0, right, 0, 0}, block{0, left, 0, 0}, block{0, 0, 0, 0x80000},
                            block{0, 0, 0, 0x80080000}, block_at(1, 2, served)}) {
        CHECK(shorter(b, 0) == general(b, 0));
      }
    }
  }
  CHECK(served > 50);
  CHECK(declined > 50);
}

TEST_CASE("each form of curand_log_normal is exp of the normals that the state would give") {
  state ported(1, 2, 3), plain = ported;
  const auto are_next = [&](auto... values) {
    return ((values == math::exp(plain.draw(normal<decltype(values)>(1, 2)))) && ...);
  };
  CHECK(are_next(curand_log_normal(&ported, 1, 2)));
  CHECK(are_next(curand_log_normal_double(&ported, 1, 2)));
  const auto a = curand_log_normal2(&ported, 1, 2);
  const auto b = curand_log_normal4(&ported, 1, 2);
  const auto c = curand_log_normal2_double(&ported, 1, 2);
  const auto d = curand_log_normal4_double(&ported, 1, 2);
  CHECK(are_next(a.x, a.y, b.x, b.y, b.z, b.w, c.x, c.y, d.x, d.y, d.z, d.w));
}

TEST_CASE("a log-normal refuses a number that no array would suit") {
  CHECK(is_refused<log_normal<float>>(INFINITY, array_of<float>));
}
