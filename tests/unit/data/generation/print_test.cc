#include "data/generation/print.h"

#include <limits>
#include <random>

#include "support/support.h"

namespace lakemark {
namespace {

std::vector<std::int64_t> NumbersOfEveryLength() {
  std::vector<std::int64_t> numbers = {std::numeric_limits<std::int64_t>::min(),
                                       std::numeric_limits<std::int64_t>::max()};
  std::mt19937_64 random(1);
  for (std::int64_t power = 1; power < 1'000'000'000'000; power *= 10) {
    numbers.insert(numbers.end(), {power - 1, power, 1 - power, -power});
    std::uniform_int_distribution<std::int64_t> within(-power, power);
    for (int i = 0; i < 300; ++i) numbers.push_back(within(random));
  }
  // Every group of four digits, in both halves.
  for (std::int64_t group = 0; group < 10'000; ++group) numbers.push_back(group * 10'001);
  return numbers;
}

TEST(GenerationPrint, NumbersAreAsToTextHasThem) {
  std::array<char, kPrintRoom> room;
  char* out = room.data();
  for (const std::int64_t number : NumbersOfEveryLength()) {
    ASSERT_EQ(std::string(out, PrintInteger(number, out)), ToText(number));
    for (const int scale : {0, 1, 2, 7, 8, 18}) {
      ASSERT_EQ(std::string(out, PrintDecimal(number, scale, out)), ToText(Decimal{number, scale}));
    }
  }
}

TEST(GenerationPrint, DoublesHaveTheirShortestDigits) {
  std::array<char, kPrintRoom> room;
  char* out = room.data();
  for (const std::int64_t digits : NumbersOfEveryLength()) {
    for (const double divisor : {1.0, 3.0, 1e2, 1e6, 1e7}) {
      const double number = static_cast<double>(digits) / divisor;
      ASSERT_EQ(std::string(out, PrintDouble(number, out)), fmt::format("{}", number));
    }
  }
}

TEST(GenerationPrint, DatesAreAsToTextHasThem) {
  std::array<char, kPrintRoom> room;
  char* out = room.data();
  for (int day = -400; day < 30'000; ++day) {
    ASSERT_EQ(std::string(out, DatePrinter::Get().Print(day, out)), ToText(Date{day}));
  }
}

}  // namespace
}  // namespace lakemark
