// The generators that the lab's tests are tried on: two that are sound, and five with a flaw each.
#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "lab.hpp"

namespace suspects {

inline std::uint32_t word(std::uint64_t wide) { return static_cast<std::uint32_t>(wide); }

inline Generator twister(std::uint64_t seed) {
  return [engine = std::mt19937_64(seed)]() mutable { return word(engine()); };
}

// Steele, Lea and Flood's SplitMix64.
inline Generator splitmix(std::uint64_t seed) {
  return [seed]() mutable {
    std::uint64_t z = seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return word(z ^ z >> 31);
  };
}

// Sound words, but only 3,001 of them, round and round.
inline Generator short_cycle(std::uint64_t seed) {
  return [seed, sound = splitmix(seed), drawn = 0]() mutable {
    if (drawn++ % 3001 == 0) sound = splitmix(seed);
    return sound();
  };
}

// The top 20 bits are dealt like cards: none comes again until all have come. They are a counter,
// scrambled by steps that can each be undone.
inline Generator deck(std::uint64_t seed) {
  Generator sound = splitmix(seed);
  return [counter = sound(), sound]() mutable {
    std::uint32_t card = counter++;
    for (int round = 0; round < 4; ++round) {
      card = card * 0x9e3779b9 & 0xfffff;
      card ^= card >> 10;
    }
    return card << 12 | sound() >> 20;
  };
}

// Each word is the sum of the two before it.
inline Generator fibonacci(std::uint64_t seed) {
  Generator sound = splitmix(seed);
  return [last = std::array{sound(), sound() | 1}]() mutable {
    last = {last[1], last[0] + last[1]};
    return last[1];
  };
}

// The top 24 bits are sound. The low 8 repeat after 256 words, as in many a C library's old rand().
inline Generator weak_low_bits(std::uint64_t seed) {
  return [sound = splitmix(seed), low = word(seed)]() mutable {
    low = (low * 1103515245 + 12345) & 0xff;
    return sound() << 8 | low;
  };
}

// Thrust's default engine. It has 31 bits, so a sound one is added at the bottom.
inline Generator minstd(std::uint64_t seed) {
  Generator sound = splitmix(seed);
  return [engine = std::minstd_rand(sound()), sound]() mutable {
    return word(engine()) << 1 | (sound() & 1);
  };
}

struct Suspect {
  const char* name;
  Generator (*make)(std::uint64_t seed);
  const char* flaw;  // null for a sound generator
};

inline constexpr Suspect all[] = {
    {"twister", twister, nullptr},
    {"splitmix", splitmix, nullptr},
    {"short_cycle", short_cycle, "repeats itself after 3,001 words"},
    {"deck", deck, "never repeats its top 20 bits"},
    {"fibonacci", fibonacci, "makes each word from the two before it"},
    {"weak_low_bits", weak_low_bits, "is flawed only in its low 8 bits"},
    {"minstd", minstd, "puts its pairs of words on a lattice"},
};

}  // namespace suspects
