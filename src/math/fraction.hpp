#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace attention {

/// Always reduced, with a positive denominator.
struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  bool operator==(const Fraction&) const = default;
  [[nodiscard]] double value() const;
  [[nodiscard]] std::string text() const;
};

/// Empty where a value is only approximate. A result that overflows turns approximate, never wrong.
using Exact = std::optional<Fraction>;

inline constexpr Fraction kZero{0, 1};
inline constexpr Fraction kOne{1, 1};

Exact fraction(std::int64_t numerator, std::int64_t denominator);
/// The shortest decimal that reads back as `value`, which is what was typed: 0.1 is 1/10.
Exact typedDecimal(double value);

Exact negate(const Exact& a);
Exact add(const Exact& a, const Exact& b);
/// Zero times anything is zero, even where the other factor is approximate.
Exact multiply(const Exact& a, const Exact& b);
Exact divide(const Exact& a, const Exact& b);
Exact squareRoot(const Exact& a);
Exact power(Exact base, const Exact& exponent);

}  // namespace attention
