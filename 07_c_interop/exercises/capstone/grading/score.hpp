// The capstone's score: the practice GPU's counts, each with a price in points.
#pragma once

#include <cmath>
#include <string>

#include "checks/format.hpp"
#include "practice_gpu/practice.hpp"

namespace course {

// The most points that each medal allows. README.md states them, and the prices too.
inline constexpr double bronze = 18, silver = 5, gold = 3;

struct Score {
  double points = 0;  // for one minute of one shop
  std::string table;

  // A point is about the time that an H100 takes for one word of a quick engine. After changing a
  // price, run ./course check --ranking capstone on a card. A better medal must mean a better time.
  Score(const practice::Counts& counts, double shop_minutes) {
    table = format("\n      %-34s %12s %7s %8s\n", "for one minute of one shop", "count", "price",
                   "points");
    const auto add = [&](const char* what, std::uint64_t count, double price) {
      const double each = static_cast<double>(count) / shop_minutes;
      points += each * price;
      table += format("      %-34s %12.5f %7g %8.2f\n", what, each, price, each * price);
    };
    add("words drawn", counts.words, 1);
    add("Philox blocks computed", counts.philox_blocks, 10);
    add("sectors loaded or stored", counts.loads.sectors + counts.stores.sectors, 50);
    add("atomics in global memory", counts.atomics - counts.shared_atomics, 1200);
    add("bytes copied to or from the host", counts.copied_bytes, 2500);
    add("XORWOW's jumps", counts.jumps, 1200);
    points = std::ceil(100 * points) / 100;
  }

  std::string text() const {
    const char* medal = points <= gold     ? ", which is gold"
                        : points <= silver ? ", which is silver"
                        : points <= bronze ? ", which is bronze"
                                           : "";
    const char* advice = points <= gold     ? "No medal is better than that."
                         : points <= silver ? "Can you reach gold? Hint 13 shows a way."
                         : points <= bronze ? "Can you reach silver? Hint 12 shows a way."
                                            : "";
    return table + format("\nScore: %.2f points%s. ", points, medal) +
           format("The most for bronze is %g, for silver %g and for gold %g.\n", bronze, silver,
                  gold) +
           advice;
  }
};

}  // namespace course
