#include "math/number.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace attention {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

bool take(std::string_view& text, const char* prefix) {
  // The first character nearly always settles it, and a build for size makes several calls to compare more.
  if (text.empty() || text.front() != *prefix || !text.starts_with(prefix)) return false;
  text.remove_prefix(std::strlen(prefix));
  return true;
}

bool takeMinus(std::string_view& text) {
  return !take(text, "+") && (take(text, "-") || take(text, "−") || take(text, "–"));
}

std::string_view takeDigits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }));
  text.remove_prefix(digits.size());
  return digits;
}

bool isInfinity(std::string_view text) {
  const auto spells = [text](std::string_view word) {
    return std::ranges::equal(text, word, [](char a, char b) { return (a | ' ') == b; });
  };
  return text == "∞" || spells("inf") || spells("infinity");
}

/// The number `digits` × 10^`exponent`.
Number scaledDigits(std::string_view digits, long exponent) {
  constexpr long kLargestPower = 18;
  constexpr std::int64_t kExactInDouble = std::int64_t{1} << 53;
  for (; digits.ends_with('0'); ++exponent) digits.remove_suffix(1);
  if (digits.empty()) return {};
  std::int64_t whole = 0;
  bool fits = std::abs(exponent) <= kLargestPower;
  for (const char digit : digits) {
    fits = fits && !__builtin_mul_overflow(whole, 10, &whole) && !__builtin_add_overflow(whole, digit - '0', &whole);
  }
  std::int64_t scale = 1;
  for (long count = 0; fits && count < std::abs(exponent); ++count) scale *= 10;
  Exact exact;
  if (fits) exact = exponent < 0 ? fraction(whole, scale) : multiply(Fraction{whole}, Fraction{scale});
  // One operation on two exact doubles rounds correctly, and is far quicker than strtod.
  if (exact && whole <= kExactInDouble) return {exact->value(), exact};
  return {std::strtod((std::string(digits) + "e" + std::to_string(exponent)).c_str(), nullptr), exact};
}

std::optional<Number> parseDecimal(std::string_view text) {
  if (isAmbiguous(text)) return {};
  text = trimmed(text);
  const bool negative = takeMinus(text);
  std::string digits(takeDigits(text));
  const auto decimals = take(text, ".") || (text.size() > 1 && take(text, ",")) ? takeDigits(text) : "";
  digits += decimals;
  long exponent = -static_cast<long>(decimals.size());
  if (take(text, "e") || take(text, "E")) {
    const bool small = takeMinus(text);
    const std::string size(takeDigits(text));
    if (size.empty() || size.size() > 4) return {};
    exponent += std::strtol(size.c_str(), nullptr, 10) * (small ? -1 : 1);
  }
  if (digits.empty() || !text.empty()) return {};
  const Number size = scaledDigits(digits, exponent);
  if (size.value == 0 && !size.exact) return {};
  return negative ? Number{0 - size.value, negate(size.exact)} : size;
}

}  // namespace

std::optional<Number> parseNumber(std::string_view text) {
  if (auto rest = trimmed(text); takeMinus(rest) && isInfinity(rest)) return Number{kMasked, {}};
  const auto slash = text.find('/');
  auto number = parseDecimal(text.substr(0, slash));
  if (number && slash != std::string_view::npos) {
    const auto divisor = parseDecimal(text.substr(slash + 1));
    if (!divisor || !std::isfinite(divisor->value)) return {};
    const Exact exact = divide(number->exact, divisor->exact);
    number = Number{exact ? exact->value() : number->value / divisor->value, exact};
  }
  return number && std::isfinite(number->value) ? number : std::nullopt;
}

bool isAmbiguous(std::string_view text) {
  text = trimmed(text);
  takeMinus(text);
  const auto whole = takeDigits(text);
  return !whole.empty() && whole.size() <= 3 && whole.front() != '0' && take(text, ",") &&
         takeDigits(text).size() == 3 && text.empty();
}

std::string shortestText(double value) {
  std::array<char, 32> text{};
  for (int digits = 15; digits <= 17; ++digits) {
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    if (std::strtod(text.data(), nullptr) == value) break;
  }
  return text.data();
}

}  // namespace attention
