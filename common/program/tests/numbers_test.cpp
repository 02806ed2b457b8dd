#include "program/numbers.hpp"

#include <cinttypes>
#include <random>

#include "testing/testing.hpp"

using course::parse_share;
using course::parse_whole_number;

namespace {

template <class Parse>
std::string refusal(Parse parse, const std::string& text) {
  try {
    parse(text);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "accepted";
}

template <class Parse>
void check_refused(Parse parse, std::initializer_list<std::string> texts, const char* cause) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(refusal(parse, text).find(cause) != std::string::npos);
  }
}

}  // namespace

TEST_CASE("every spelling of ten million is ten million") {
  for (const std::string text : {"10000000", "1e7", "1E7", "100e5", "10M", "10^7", "0x989680",
                                 "010000000", "10,000,000", " 10000000\r\n"}) {
    CAPTURE(text);
    CHECK(parse_whole_number(text) == 10'000'000);
  }
}

TEST_CASE("whole numbers are exact from 0 to the largest 64-bit value") {
  CHECK(parse_whole_number("0") == 0);
  CHECK(parse_whole_number("0e999999") == 0);
  CHECK(parse_whole_number("1^99999999999") == 1);
  CHECK(parse_whole_number("2^63") == std::uint64_t{1} << 63);
  CHECK(parse_whole_number("1844674407370955161e1") == UINT64_MAX - 5);
  CHECK(parse_whole_number("18446744073709551615") == UINT64_MAX);
  CHECK(parse_whole_number("0XFFFFFFFFFFFFFFFF") == UINT64_MAX);
}

TEST_CASE("a bad whole number is refused with its cause") {
  check_refused(parse_whole_number, {"-1", "-0x10", " -1e3"}, "is negative");
  check_refused(parse_whole_number, {"1.5", "0.125", "1.000"}, "is not a whole number");
  check_refused(
      parse_whole_number,
      {"18446744073709551616", "2^64", "1e20", "1e99999", "18446744073710M", "0x10000000000000000"},
      "is too large");
}

TEST_CASE("any other spelling is refused with the forms that work") {
  check_refused(parse_whole_number,
                {"",         " ",     "ten",   "nan",    "12abc",     "1e",    "e7",    "1e-1",
                 "2.5e6",    "0x",    "0x-1",  "2^",     "2^-1",      "2^2^2", "2**8",  "1<<8",
                 "10k",      "1G",    "1.5M",  "10MB",   "256Mi",     "1,5",   "0,125", "1000,000",
                 "1,00,000", "1,,00", "1_000", "10 000", "1.000.000", "+1"},
                "write it like 10000000, 1e7, 10M, 2^28 or 0xff");
}

TEST_CASE("a share is a fraction or a percentage") {
  for (const std::string text : {"0.3", ".3", "30%", " 30.0% "}) {
    CAPTURE(text);
    CHECK(parse_share(text) == 0.3);
  }
  CHECK(parse_share("0") == 0);
  CHECK(parse_share("1") == 1);
  CHECK(parse_share("1%") == 0.01);
  check_refused(parse_share, {"30"}, "write 30%");
  check_refused(parse_share, {"-0.1", "-5%"}, "negative");
  check_refused(parse_share, {"101", "101%"}, "between 0 and 1");
  check_refused(parse_share, {"", "%", ".", "nan", "inf", "0,3", "3e-1", "0.3.1", "30%%", "half"},
                "write it like 0.3 or 30%");
}

TEST_CASE("property: any number survives printing and parsing") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const std::uint64_t bits = random();
    const std::uint64_t value = bits >> random() % 64;
    REQUIRE(parse_whole_number(std::to_string(value)) == value);
    REQUIRE(parse_whole_number(course::format_count(value)) == value);
    REQUIRE(parse_whole_number(course::format("0x%" PRIx64, value)) == value);
  }
}
