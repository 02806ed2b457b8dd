// How the words of the stand-in's states become values. Programs work out their offsets from the
// words that each call takes, so no value takes more words than it does from that state in cuRAND.
#pragma once

#include "../distributions/discrete.hpp"
#include "../distributions/poisson.hpp"
#include "normal_quantile.hpp"
#include "one_poisson.hpp"

namespace gpurand::detail::stand_in {

enum class kind { xorwow, mrg32k3a, philox, sobol };

// As return types, these leave a program's overloads for its own states alone.
template <class State, class Value>
using from_any = enable_if<sizeof(State::gpurand_kind) != 0, Value>;
template <class State, class Value>
using from_pseudo = enable_if<State::gpurand_kind != kind::sobol, Value>;

template <class State>
GPURAND_INLINE block four_words(State& state) {
  if constexpr (State::gpurand_kind == kind::philox) {
    return state.words.four_words();
  } else {  // braces are evaluated from left to right
    return {state.words(), state.words(), state.words(), state.words()};
  }
}

// The first 32 digits of a Sobol coordinate.
template <class Word>
GPURAND_INLINE uint32_t top(Word word) {
  return static_cast<uint32_t>(word >> (8 * sizeof word - 32));
}

// The middle of the word's cell. A float can round up to 1, as cuRAND's does.
template <class T>
GPURAND_INLINE T middle_of(uint32_t word) {
  return fma(static_cast<T>(word), T{0x1p-32}, T{0x1p-33});
}

// Never 0 or 1.
template <class T, class Word>
GPURAND_INLINE T sobol_uniform_of(Word word) {
  if constexpr (sizeof(T) == 4) {
    return minimum(middle_of<float>(top(word)), 1 - 0x1p-24f);
  } else if constexpr (sizeof word == 4) {
    return middle_of<double>(word);
  } else {
    return open_uniform<double>()({low(word), high(word), 0, 0}, 0);
  }
}

// cuRAND's own double from two of Philox's words.
GPURAND_INLINE double philox_uniform_of(uint32_t first, uint32_t second) {
  return fma(static_cast<double>(first ^ uint64_t{second} << 21), 0x1p-53, 0x1p-54);
}

// Philox's uniforms are cuRAND's own, in (0, 1]. The others are never 1 either.
template <class T, class State>
GPURAND_INLINE T next_uniform(State& state) {
  constexpr kind which = State::gpurand_kind;
  const auto word = state.words();
  if constexpr (which == kind::sobol) {
    return sobol_uniform_of<T>(word);
  } else if constexpr (which == kind::philox) {
    return sizeof(T) == 4 ? middle_of<T>(word) : fma(static_cast<T>(word), T{0x1p-32}, T{0x1p-32});
  } else if constexpr (which == kind::mrg32k3a && sizeof(T) == 8) {
    return middle_of<double>(word);
  } else {
    return open_uniform<T>()({word, sizeof(T) == 8 ? state.words() : 0, 0, 0}, 0);
  }
}

// The words of a pair of normals, as `normal` wants them.
template <class T, class State>
GPURAND_INLINE block words_for_normals(State& state) {
  if constexpr (sizeof(T) == 4) {
    return {state.words(), state.words(), 0, 0};
  } else if constexpr (State::gpurand_kind != kind::mrg32k3a) {
    return four_words(state);
  } else {  // each word stands for the middle of its cell; the angle keeps its sign bit apart
    const uint32_t length = state.words(), angle = state.words();
    return {1u << 31, length, angle << 21 | 1u << 20, (angle & 1u << 31) | (angle << 1 >> 12)};
  }
}

template <class T>
struct normal_pair {
  T first, second;
};

template <class T, class State>
GPURAND_INLINE normal_pair<T> next_normals(State& state) {
  const block b = words_for_normals<T>(state);
  return {normal<T>()(b, 0), normal<T>()(b, 1)};
}

// A state's spare is the second normal of a pair, or NaN if none is waiting.
template <class State>
GPURAND_INLINE void clear_spares(State& state) {
  state.spare_float = not_a_number<float>();
  state.spare_double = not_a_number<double>();
}

template <class State, class T>
GPURAND_INLINE T half_of_pair(State& state, T& spare) {
  if (bits_of(spare) == bits_of(not_a_number<T>())) {
    const normal_pair<T> drawn = next_normals<T>(state);
    spare = drawn.second;
    return drawn.first;
  }
  const T waiting = spare;
  spare = not_a_number<T>();
  return waiting;
}

template <class T, class State>
GPURAND_INLINE T next_normal(State& state) {
  if constexpr (State::gpurand_kind == kind::sobol) {
    return normal_quantile<T>(top(state.words()));
  } else if constexpr (sizeof(T) == 4) {
    return half_of_pair(state, state.spare_float);
  } else {
    return half_of_pair(state, state.spare_double);
  }
}

template <class T>
GPURAND_INLINE T log_normal_of(T standard, T mean, T stddev) {
  return math::exp(fma(standard, stddev, mean));
}

template <class Vector, class T>
GPURAND_INLINE Vector two_log_normals_of(Vector z, T mean, T stddev) {
  return {log_normal_of(z.x, mean, stddev), log_normal_of(z.y, mean, stddev)};
}

template <class Vector, class T>
GPURAND_INLINE Vector four_log_normals_of(Vector z, T mean, T stddev) {
  return {log_normal_of(z.x, mean, stddev), log_normal_of(z.y, mean, stddev),
          log_normal_of(z.z, mean, stddev), log_normal_of(z.w, mean, stddev)};
}

// Lets a sampler draw from a state.
template <class Words>
class borrowed_words : public draws<borrowed_words<Words>> {
 public:
  GPURAND_INLINE explicit borrowed_words(Words& words) : words_(&words) {}
  GPURAND_INLINE uint32_t operator()() { return (*words_)(); }

 private:
  Words* words_;
};

// The count at which the probabilities add up to u, so that evenly spread points stay evenly
// spread. It visits each count that could come, and those are about 16 sqrt(mean).
GPURAND_INLINE uint32_t poisson_quantile(double u, double mean) {
  if (poisson<>(mean).check() != errc::ok) return bad_value<uint32_t>();
  const double reach = fma(8.0, any_square_root(mean), 13.0);
  const auto first = static_cast<uint32_t>(mean > reach ? subtract(mean, reach) : 0);
  const auto last = static_cast<uint32_t>(add(mean, reach));
  const auto after = [&](double weight, uint32_t k) {
    return quotient(multiply(weight, mean), k + 1.0);
  };
  double total = 0, weight = 1;
  for (uint32_t k = first; k <= last; ++k) {
    total = plus(total, weight);
    weight = after(weight, k);
  }
  uint32_t count = first;
  weight = 1;
  double rest = fma(u, total, -1.0);
  for (; rest >= 0 && count < last; ++count) {
    weight = after(weight, count);
    rest = subtract(rest, weight);
  }
  return count;
}

template <class State>
GPURAND_INLINE uint32_t next_poisson(State& state, double mean) {
  if (is_less(mean, 0.0)) mean = 0;  // as in cuRAND, where rounding errors do no harm
  if constexpr (State::gpurand_kind == kind::sobol) {
    return poisson_quantile(next_uniform<double>(state), mean);
  } else {
    borrowed_words random(state.words);
    return one_poisson(random, mean);
  }
}

// A table follows the word that holds its size.
GPURAND_INLINE discrete<> discrete_after(const uint32_t* size) { return {size + 1, *size}; }

template <class State>
GPURAND_INLINE uint32_t next_discrete(State& state, const uint32_t* size) {
  uint32_t word = top(state.words());
  if constexpr (State::gpurand_kind == kind::sobol) {
    // `discrete` picks a bucket by the low bits, but a coordinate's first digits are the even ones.
    const product turned = product_of(word, *size - 1);
    word = turned.low | turned.high;
  }
  return discrete_after(size)({word, 0, 0, 0}, 0);
}

}  // namespace gpurand::detail::stand_in
