#pragma once

// Printing for the hundred million fields of a text data set. The results are those of `ToText`.
// Each function returns the end of its text, and may scribble on up to `kPrintRoom` bytes.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/value.h"

namespace lakemark {

constexpr int kPrintRoom = 40;

inline char* PrintText(std::string_view text, char* out) {
  return std::copy(text.begin(), text.end(), out);
}

/// The digits of a number below 10^8, a byte each, made side by side in one word: each step halves
/// the groups, dividing by multiplication. No branch depends on the number's length.
class EightDigits {
 public:
  static constexpr std::uint64_t kLimit = 100'000'000;

  explicit EightDigits(std::uint64_t number) {
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t fours = (number / 10'000) | (number % 10'000) << 32;
    const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007F'0000007F;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = (twos * 103 >> 10) & 0x000F'000F'000F'000F;
    digits_ = tens | (twos - 10 * tens) << 8;
  }

  /// The position of the first digit that is not 0, or `latest` if that is sooner.
  int FirstNonzero(int latest) const {
    return std::countr_zero(digits_ | std::uint64_t{1} << 8 * latest) / 8;
  }

  char* Print(int begin, int end, char* out) const {
    const std::uint64_t text = (digits_ | 0x30303030'30303030) >> 8 * begin;
    std::memcpy(out, &text, sizeof text);
    return out + (end - begin);
  }

 private:
  std::uint64_t digits_;
};

/// Counts, codes and rates are mostly this small, and eight digits are too much work for them.
constexpr std::uint64_t kSmall = 100;

inline char* PrintTwoDigits(std::uint32_t number, bool padded, char* out) {
  *out = static_cast<char>('0' + number / 10);
  out += padded || number >= 10 ? 1 : 0;
  *out = static_cast<char>('0' + number % 10);
  return out + 1;
}

inline char* PrintInteger(std::int64_t number, char* out) {
  if (static_cast<std::uint64_t>(number) < kSmall) return PrintTwoDigits(number, false, out);
  if (static_cast<std::uint64_t>(number) >= EightDigits::kLimit) [[unlikely]] {
    return std::to_chars(out, out + kPrintRoom, number).ptr;
  }
  const EightDigits digits(number);
  return digits.Print(digits.FirstNonzero(7), 8, out);
}

inline char* PrintDecimal(std::int64_t unscaled, int scale, char* out) {
  const auto bits = static_cast<std::uint64_t>(unscaled);
  if (bits < kSmall && scale == 2) return PrintTwoDigits(bits, true, PrintText("0.", out));
  const std::uint64_t magnitude = unscaled < 0 ? -bits : bits;
  if (magnitude >= EightDigits::kLimit || scale < 1 || scale > 7) [[unlikely]] {
    return PrintText(ToText(Decimal{unscaled, scale}), out);
  }
  if (unscaled < 0) *out++ = '-';
  const EightDigits digits(magnitude);
  const int point = 8 - scale;
  out = digits.Print(digits.FirstNonzero(point - 1), point, out);
  *out++ = '.';
  return digits.Print(point, 8, out);
}

inline char* PrintDouble(double number, char* out) {
  // Millionths that give the number back are its shortest digits, once the last zeros are gone.
  const auto millionths = number >= 1e-4 && number < 100 ? std::llrint(number * 1e6) : 0;
  if (millionths == 0 || static_cast<double>(millionths) / 1e6 != number)
    return fmt::format_to(out, "{}", number);
  out = PrintDecimal(millionths, 6, out);
  while (out[-1] == '0') --out;
  return out[-1] == '.' ? out - 1 : out;
}

/// Looks up the dates from 1970 to 2049.
class DatePrinter {
 public:
  static const DatePrinter& Get() {
    static const DatePrinter printer;
    return printer;
  }

  char* Print(std::int64_t days, char* out) const {
    if (days < 0 || days >= kDays) [[unlikely]] {
      return PrintText(ToText(Date{static_cast<std::int32_t>(days)}), out);
    }
    std::memcpy(out, texts_[days].data(), sizeof(Text));
    return out + 10;
  }

 private:
  using Text = std::array<char, 16>;
  static constexpr int kDays = 29'220;

  DatePrinter() : texts_(kDays) {
    for (int day = 0; day < kDays; ++day) {
      const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{day}}};
      const EightDigits digits(int{date.year()} * 10'000 + unsigned{date.month()} * 100 +
                               unsigned{date.day()});
      char* out = digits.Print(0, 4, texts_[day].data());
      out = digits.Print(4, 6, PrintText("-", out));
      digits.Print(6, 8, PrintText("-", out));
    }
  }

  std::vector<Text> texts_;
};

}  // namespace lakemark
