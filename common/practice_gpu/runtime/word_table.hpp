// Remembers who drew each word. A word is known by a hash of the state that gave it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace practice {

struct Drawer {
  std::uint64_t work : 22, thread : 28, words_before : 14;
};

class WordTable {
 public:
  static constexpr std::size_t most_words = 1 << 23;

  // Returns the earlier drawer of this word, or else notes this one and returns null.
  const Drawer* note(std::uint64_t hash, Drawer drawer) {
    if ((hash & skipped_) != 0) return nullptr;
    Entry& entry = place_of(hash);
    if (entry.hash != 0) return &entry.drawer;
    entry = {hash, drawer};
    if (++used_ > entries_.size() / 2) make_room();
    return nullptr;
  }

  // A full table drops half of all hashes, and keeps the others. A repeated word has the same hash
  // as before, so a repeat of any length still shows in its share of the words that are kept.
  bool is_sampling() const { return skipped_ != 0; }

  void clear() {
    if (used_ > 0) *this = {};
  }

 private:
  struct Entry {
    std::uint64_t hash;
    Drawer drawer;
  };

  Entry& place_of(std::uint64_t hash) {
    const std::size_t last = entries_.size() - 1;
    std::size_t place = hash >> 40 & last;
    while (entries_[place].hash != 0 && entries_[place].hash != hash) place = (place + 1) & last;
    return entries_[place];
  }

  void make_room() {
    const bool is_full = used_ > most_words;
    if (is_full) skipped_ = 2 * skipped_ + 1;
    std::vector<Entry> old(entries_.size() * (is_full ? 1 : 4));
    old.swap(entries_);
    used_ = 0;
    for (const Entry& entry : old) {
      if (entry.hash != 0 && (entry.hash & skipped_) == 0) place_of(entry.hash) = entry, ++used_;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(1024);
  std::size_t used_ = 0;
  std::uint64_t skipped_ = 0;
};

}  // namespace practice
