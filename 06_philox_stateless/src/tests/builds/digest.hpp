// Many values as one number, by which two builds can be compared.
#pragma once

#include <gpurand/detail/portability.hpp>

// Hashes the bits of the values that it is given, with FNV-1a.
struct Digest {
  unsigned long long hash = 0xcbf29ce484222325;

  template <class T>
  GPURAND_INLINE void add(T value) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
    for (unsigned i = 0; i < sizeof value; ++i) hash = (hash ^ bytes[i]) * 0x100000001b3;
  }
};
