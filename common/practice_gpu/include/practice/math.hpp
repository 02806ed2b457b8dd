// The mathematical functions that CUDA has and the C library lacks. A quick, rough one is served
// by the exact one, so last digits may differ from a card's.
#pragma once

#include <math.h>

#include <type_traits>

namespace practice {

double inverse_erfc(double y);
double inverse_erf(double x);
double sin_pi(double x);
double cos_pi(double x);

}  // namespace practice

// Functions and not templates, as in CUDA, so that they win over std::min after a using directive.
#define PRACTICE_MIN_MAX(Result, A, B)                                       \
  inline Result min(A a, B b) { return b < static_cast<Result>(a) ? b : a; } \
  inline Result max(A a, B b) { return b > static_cast<Result>(a) ? b : a; }
#define PRACTICE_MIN_MAX_OF(Signed)                                   \
  PRACTICE_MIN_MAX(Signed, Signed, Signed)                            \
  PRACTICE_MIN_MAX(unsigned Signed, unsigned Signed, unsigned Signed) \
  PRACTICE_MIN_MAX(unsigned Signed, Signed, unsigned Signed)          \
  PRACTICE_MIN_MAX(unsigned Signed, unsigned Signed, Signed)
PRACTICE_MIN_MAX_OF(int)
PRACTICE_MIN_MAX_OF(long)
PRACTICE_MIN_MAX_OF(long long)
#undef PRACTICE_MIN_MAX_OF
#undef PRACTICE_MIN_MAX
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
inline double min(float a, double b) { return fmin(a, b); }
inline double max(float a, double b) { return fmax(a, b); }
inline double min(double a, float b) { return fmin(a, b); }
inline double max(double a, float b) { return fmax(a, b); }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }

// A recent C library declares some of these itself, so they match its declarations.
#define PRACTICE_FUNCTION(name, result)                                           \
  extern "C" inline double name(double x) noexcept { return result; }             \
  extern "C" inline float name##f(float x) noexcept { return name(x + 0.0); }     \
  inline float name(float x) noexcept { return name##f(x); }                      \
  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>> \
  double name(Integer x) noexcept {                                               \
    return name(x + 0.0);                                                         \
  }
PRACTICE_FUNCTION(rsqrt, 1 / sqrt(x))
PRACTICE_FUNCTION(rcbrt, 1 / cbrt(x))
PRACTICE_FUNCTION(sinpi, practice::sin_pi(x))
PRACTICE_FUNCTION(cospi, practice::cos_pi(x))
PRACTICE_FUNCTION(erfinv, practice::inverse_erf(x))
PRACTICE_FUNCTION(erfcinv, practice::inverse_erfc(x))
PRACTICE_FUNCTION(normcdf, erfc(-x* M_SQRT1_2) / 2)
PRACTICE_FUNCTION(normcdfinv, -M_SQRT2* practice::inverse_erfc(2 * x))
#undef PRACTICE_FUNCTION

inline void sincospi(double x, double* s, double* c) { *s = sinpi(x), *c = cospi(x); }
inline void sincospif(float x, float* s, float* c) { *s = sinpif(x), *c = cospif(x); }
inline void sincospi(float x, float* s, float* c) { sincospif(x, s, c); }
inline void sincos(float x, float* s, float* c) { sincosf(x, s, c); }
inline float norm3df(float x, float y, float z) { return hypot(hypot(x + 0.0, y), z); }
inline float rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

// The C library declares these names too, but keeps the functions to itself.
extern "C" {
inline float __sinf(float x) noexcept { return sinf(x); }
inline float __cosf(float x) noexcept { return cosf(x); }
inline float __tanf(float x) noexcept { return tanf(x); }
inline float __expf(float x) noexcept { return expf(x); }
inline float __exp10f(float x) noexcept { return exp10f(x); }
inline float __logf(float x) noexcept { return logf(x); }
inline float __log2f(float x) noexcept { return log2f(x); }
inline float __log10f(float x) noexcept { return log10f(x); }
inline float __powf(float x, float y) noexcept { return exp2f(y * log2f(x)); }
inline void __sincosf(float x, float* s, float* c) noexcept { *s = sinf(x), *c = cosf(x); }
}

inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dsub_rn(double a, double b) { return a - b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline double __ddiv_rn(double a, double b) { return a / b; }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
inline double __drcp_rn(double x) { return 1 / x; }
inline double __dsqrt_rn(double x) { return sqrt(x); }
