#include "program/numbers.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <stdexcept>

namespace course {
namespace {

// In lower case, and without the blanks around it.
std::string tidied(const std::string& text) {
  constexpr const char* blanks = " \t\r\n";
  std::string tidy;
  for (const unsigned char c : text) tidy += static_cast<char>(std::tolower(c));
  tidy.erase(tidy.find_last_not_of(blanks) + 1);
  return tidy.erase(0, tidy.find_first_not_of(blanks));
}

// Digits with at most one point among them, such as 30 or 0.3.
bool is_decimal(const std::string& text) {
  return text.find_first_not_of("0123456789.") == text.npos && text.find('.') == text.rfind('.') &&
         !text.empty() && text != ".";
}

// The programs print 100,000, so they read it too. Insisting on threes keeps 1,5 from being 15.
std::string without_commas(const std::string& text) {
  std::string digits = text;
  for (std::size_t end = text.size(); end > 4 && text[end - 4] == ','; end -= 4) {
    digits.erase(end - 4, 1);
  }
  const bool is_grouped = text.find(',') <= 3 && text[0] != '0';
  return is_grouped && digits.find_first_not_of("0123456789") == digits.npos ? digits : text;
}

}  // namespace

std::uint64_t parse_whole_number(const std::string& text) {
  const auto refusal = [&](const std::string& cause) {
    return std::invalid_argument("'" + text + "' " + cause +
                                 "; write it like 10000000, 1e7, 10M, 2^28 or 0xff");
  };
  const auto too_large = [&] {
    return std::invalid_argument("'" + text + "' is too large; the limit is 2^64 - 1");
  };
  const auto read = [&](const std::string& digits, int base = 10) {
    std::uint64_t value = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
    if (digits.empty() || stop != end) throw refusal("is not a number in a known form");
    if (error != std::errc()) throw too_large();
    return value;
  };
  const auto times_power = [&](std::uint64_t value, std::uint64_t base, std::uint64_t exponent) {
    // After 64 factors the product has overflowed or stopped changing.
    for (std::uint64_t i = 0; i < std::min<std::uint64_t>(exponent, 64); ++i) {
      if (__builtin_mul_overflow(value, base, &value)) throw too_large();
    }
    return value;
  };

  const std::string number = without_commas(tidied(text));
  if (number[0] == '-') throw refusal("is negative");
  if (number.substr(0, 2) == "0x") return read(number.substr(2), 16);
  const std::size_t mark = number.find_first_of("em^");
  if (mark == number.npos) {
    if (is_decimal(number) && number.find('.') != number.npos) {
      throw refusal("is not a whole number");
    }
    return read(number);
  }
  const std::uint64_t first = read(number.substr(0, mark));
  if (number[mark] == 'e') return times_power(first, 10, read(number.substr(mark + 1)));
  if (number[mark] == '^') return times_power(1, first, read(number.substr(mark + 1)));
  if (mark + 1 < number.size()) throw refusal("is not a number in a known form");
  return times_power(first, 10, 6);
}

double parse_share(const std::string& text) {
  const auto refusal = [&](const std::string& cause) {
    return std::invalid_argument("'" + text + "' " + cause);
  };
  std::string number = tidied(text);
  const bool percent = !number.empty() && number.back() == '%';
  if (percent) number.pop_back();
  if (number[0] == '-') throw refusal("is negative; write it like 0.3 or 30%");
  if (!is_decimal(number))
    throw refusal("is not a number in a known form; write it like 0.3 or 30%");

  const double value = std::strtod(number.c_str(), nullptr);
  if (value > 100) throw refusal("is not between 0 and 1 (0% and 100%)");
  if (!percent && value > 1)
    throw refusal("is more than 1; for a percentage write " + number + "%");
  return percent ? value / 100 : value;
}

}  // namespace course
