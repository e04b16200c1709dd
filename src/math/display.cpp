#include "math/display.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "math/decimal.hpp"

namespace attention {
namespace {

constexpr double kLarge = 1e7;

/// For a size below `kLarge`.
std::string fixed(double value, int decimals) {
  std::uint64_t tens = 1;
  for (int place = 0; place < decimals; ++place) tens *= 10;
  // An even whole part leaves ties as they are, and taking it out keeps the digits within 64 bits.
  const auto even = static_cast<std::uint64_t>(std::abs(value) / 2) * 2;
  const std::uint64_t digits = toDecimal(std::abs(value) - static_cast<double>(even), tens).digits;
  std::string text = value < 0 ? "-" : "";
  text += std::to_string(even + (digits / tens));
  if (decimals == 0) return text;
  std::string places = std::to_string(tens + (digits % tens));
  places.front() = '.';
  return text += places;
}

std::string scientific(double value, int decimals) {
  std::array<char, 64> printed{};
  std::snprintf(printed.data(), printed.size(), "%.*e", decimals, value);
  const std::string text = printed.data();
  const auto exponent = text.find('e') + 1;
  return text.substr(0, exponent) + std::to_string(std::strtol(&text[exponent], nullptr, 10));
}

std::optional<int> decimalsToWrite(const Fraction& exact, int most) {
  std::int64_t tens = 1;
  for (int decimals = 0; decimals <= most; ++decimals, tens *= 10) {
    if (tens % exact.denominator == 0) return decimals;
  }
  return {};
}

std::optional<std::string> shortExactText(const Fraction& exact, int decimals, Notation notation) {
  if (std::abs(exact.value()) >= kLarge) return {};
  const bool shortFraction = exact.denominator < 100 && std::abs(exact.numerator) < 1000;
  if (shortFraction && notation == Notation::Fraction) return exact.text();
  // One more decimal than asked is worth an equals sign; a double is sure of eight at this size.
  if (const auto needed = decimalsToWrite(exact, std::min(decimals + 1, 8))) {
    return fixed(exact.value(), *needed);
  }
  if (shortFraction) return exact.text();
  return {};
}

std::string roundedText(double value, int decimals) {
  const double size = std::abs(value);
  if (size == 0) return fixed(0, decimals);
  const bool wouldReadAsZero = size <= 0.5 * std::pow(10.0, -decimals);
  if (wouldReadAsZero) return scientific(value, std::max(decimals - 2, 1));
  return size >= kLarge ? scientific(value, decimals) : fixed(value, decimals);
}

}  // namespace

Display display(const Number& number, int decimals, Notation notation) {
  if (std::isnan(number.value)) return {"undefined", number.value, false};
  if (number.value == kMasked) return {"-inf", number.value, false};
  const double value = number.exact ? number.exact->value() : number.value;
  if (number.exact) {
    if (auto text = shortExactText(*number.exact, decimals, notation)) return {std::move(*text), value, false};
  }
  std::string text = roundedText(value, decimals);
  const Number read = parseNumber(text).value_or(Number{value, {}});
  return {std::move(text), read.value, !number.exact || read.exact != number.exact};
}

}  // namespace attention
