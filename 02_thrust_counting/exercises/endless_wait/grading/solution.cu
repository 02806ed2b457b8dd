// A mapping from words to values has two ends, and each can go wrong. No sample of a few thousand
// reaches them, so test the words 0 and 0xffffffff by hand.
#include <cmath>
#include <cstdint>

// An exponential time with mean 1 / rate, from one random word. `rate` is above 0.
float waiting_time(std::uint32_t word, float rate) {
  // Floats are finely spaced only near 0. So measure the middle of the word's slice from whichever
  // end of the interval is nearer.
  if (word < 0x80000000) {
    const float u = (static_cast<float>(word) + 0.5f) * 0x1p-32f;
    return -logf(u) / rate;
  }
  const float gap = (static_cast<float>(~word) + 0.5f) * 0x1p-32f;  // 1 - u
  return -log1pf(-gap) / rate;
}
