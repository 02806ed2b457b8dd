// The list of the distributions. The compiled fills, the C functions, the Python package's table,
// the shared tests and the benchmark's rows are all made from it.
//
// Each line is DO(type, name, parameters). The C function is gpurand_ and the name, which ends in
// the element type. The tests and the benchmark use the parameters. Give every parameter, also
// those that have a default.
#pragma once

#include "../distributions/below.hpp"
#include "../distributions/bernoulli.hpp"
#include "../distributions/beta.hpp"
#include "../distributions/binomial.hpp"
#include "../distributions/bits.hpp"
#include "../distributions/discrete.hpp"
#include "../distributions/exponential.hpp"
#include "../distributions/fast_normal.hpp"
#include "../distributions/gamma.hpp"
#include "../distributions/integers.hpp"
#include "../distributions/log_normal.hpp"
#include "../distributions/narrow.hpp"
#include "../distributions/normal.hpp"
#include "../distributions/open_uniform.hpp"
#include "../distributions/poisson.hpp"
#include "../distributions/truncated_normal.hpp"
#include "../distributions/uniform.hpp"

// clang-format off
#define GPURAND_FOR_EACH_DISTRIBUTION(DO)                                                   \
  DO(gpurand::bits32,                              bits_u32,              ())               \
  DO(gpurand::bits64,                              bits_u64,              ())               \
  DO(gpurand::uniform<float>,                      uniform_f32,           (0, 1))           \
  DO(gpurand::uniform<double>,                     uniform_f64,           (0, 1))           \
  DO(gpurand::open_uniform<float>,                 open_uniform_f32,      ())               \
  DO(gpurand::open_uniform<double>,                open_uniform_f64,      ())               \
  DO(gpurand::normal<float>,                       normal_f32,            (0, 1))           \
  DO(gpurand::normal<double>,                      normal_f64,            (0, 1))           \
  DO(gpurand::fast_normal,                         fast_normal_f32,       (0, 1))           \
  DO(gpurand::bernoulli,                           bernoulli_u8,          (0.3))            \
  DO(gpurand::float_bernoulli,                     bernoulli_f32,         (0.3))            \
  DO(gpurand::below,                               below_u32,             (1000))           \
  DO(gpurand::exponential<float>,                  exponential_f32,       (1))              \
  DO(gpurand::exponential<double>,                 exponential_f64,       (1))              \
  DO(gpurand::exponential<gpurand::float16>,       exponential_f16,       (1))              \
  DO(gpurand::exponential<gpurand::bfloat16>,      exponential_bf16,      (1))              \
  DO(gpurand::log_normal<float>,                   log_normal_f32,        (0, 1))           \
  DO(gpurand::log_normal<double>,                  log_normal_f64,        (0, 1))           \
  DO(gpurand::uniform<gpurand::float16>,           uniform_f16,           (0, 1))           \
  DO(gpurand::uniform<gpurand::bfloat16>,          uniform_bf16,          (0, 1))           \
  DO(gpurand::normal<gpurand::float16>,            normal_f16,            (0, 1))           \
  DO(gpurand::normal<gpurand::bfloat16>,           normal_bf16,           (0, 1))           \
  DO(gpurand::integers<gpurand::int32_t>,          integers_i32,          (0, 1000, false)) \
  DO(gpurand::integers<gpurand::uint32_t>,         integers_u32,          (0, 1000, false)) \
  DO(gpurand::integers<gpurand::int64_t>,          integers_i64,          (0, 1000, false)) \
  DO(gpurand::integers<gpurand::uint64_t>,         integers_u64,          (0, 1000, false)) \
  DO(gpurand::truncated_normal<float>,             truncated_normal_f32,  (0, 1, -2, 2))    \
  DO(gpurand::truncated_normal<double>,            truncated_normal_f64,  (0, 1, -2, 2))    \
  DO(gpurand::truncated_normal<gpurand::float16>,  truncated_normal_f16,  (0, 1, -2, 2))    \
  DO(gpurand::truncated_normal<gpurand::bfloat16>, truncated_normal_bf16, (0, 1, -2, 2))    \
  DO(gpurand::gamma<float>,                        gamma_f32,             (2.5, 1))         \
  DO(gpurand::gamma<double>,                       gamma_f64,             (2.5, 1))         \
  DO(gpurand::beta<float>,                         beta_f32,              (2.5, 4))         \
  DO(gpurand::beta<double>,                        beta_f64,              (2.5, 4))         \
  DO(gpurand::poisson<gpurand::uint32_t>,          poisson_u32,           (10))             \
  DO(gpurand::poisson<gpurand::int64_t>,           poisson_i64,           (10))             \
  DO(gpurand::binomial<gpurand::uint32_t>,         binomial_u32,          (100, 0.3))       \
  DO(gpurand::binomial<gpurand::int64_t>,          binomial_i64,          (100, 0.3))

// Those that read a caller's table. They need one to be made, so their lines are DO(type, , ).
#define GPURAND_FOR_EACH_TABLE_DISTRIBUTION(DO) \
  DO(gpurand::discrete<gpurand::uint32_t>, , )  \
  DO(gpurand::discrete<gpurand::int64_t>, , )
// clang-format on

#define GPURAND_FOR_EACH_FILL(DO) \
  GPURAND_FOR_EACH_DISTRIBUTION(DO) GPURAND_FOR_EACH_TABLE_DISTRIBUTION(DO)
