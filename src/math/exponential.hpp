#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>

#include "math/pair.hpp"

namespace attention {

/// 2 to the power of 0/64, 1/64 and so on, from Taylor's series in extra precision.
inline constexpr auto kRootsOfTwo = [] {
  std::array<double, 64> roots{};
  for (int step = 0; step < 64; ++step) {
    long double total = 1;
    for (int term = 30; term > 0; --term) total = 1 + (total * std::numbers::ln2_v<long double> * step / 64 / term);
    roots[step] = static_cast<double>(total);
  }
  return roots;
}();

/// e to the power of each number, for numbers up to 0, to within two units in the last place.
/// In WebAssembly, std::exp takes several times as long.
inline Pair exponentials(Pair x) {
  using Bits = std::int64_t __attribute__((vector_size(sizeof(Pair))));
  const auto bitsOf = [](Pair pair) { return __builtin_bit_cast(Bits, pair); };
  const auto pairOf = [](Bits bits) { return __builtin_bit_cast(Pair, bits); };
  // Below this, the answer rounds to 0.
  const Bits isZero = x < -746.0;
  x = pairOf(bitsOf(x) & ~isZero);

  // x = n·ln 2 / 64 + r. Adding 1.5·2⁵² rounds n to a whole number and leaves it in the lowest bits.
  constexpr double kRounder = 0x1.8p52;
  // NOLINTNEXTLINE(modernize-use-std-numbers): short, so that n times it is exact
  constexpr double kStepHigh = 0x1.62e42feep-1 / 64;
  constexpr double kStepLow = 0x1.a39ef35793c76p-33 / 64;
  const Pair shifted = (x * (64 * std::numbers::log2e)) + kRounder;
  const Pair n = shifted - kRounder;
  const Pair r = (x - (n * kStepHigh)) - (n * kStepLow);

  // Taylor's series for eʳ − 1, with its terms in pairs so that they need not wait for each other.
  const Pair r2 = r * r;
  const Pair series = r + (r2 * ((1.0 / 2) + (r * (1.0 / 6)) + (r2 * ((1.0 / 24) + (r * (1.0 / 120))))));

  // 2^(n / 64) is a root of 2 times a whole power, which is in two factors since it may be too small for a double.
  const Bits whole = bitsOf(shifted);
  const Pair root{kRootsOfTwo[whole[0] & 63], kRootsOfTwo[whole[1] & 63]};
  const Pair scale = pairOf(((whole & ~63) << 46) + (std::int64_t{1023 + 64} << 52));
  return pairOf(bitsOf((root + (root * series)) * scale * 0x1p-64) & ~isZero);
}

/// eˣ to about one part in 10⁷, with no call or branch, so that a loop over it vectorises.
/// It is 0 below e⁻⁶⁰, which keeps later products clear of subnormal numbers: they are very slow on some processors.
inline float exponential(float x) {
  // eˣ = 2ⁿ·eʳ. Adding 1.5·2²³ rounds to the whole number n and leaves it in the lowest bits.
  constexpr float kRounder = 12582912;
  const float rounded = (x * std::numbers::log2e_v<float>)+kRounder;
  const float n = rounded - kRounder;
  const auto power = std::bit_cast<float>((std::bit_cast<std::uint32_t>(rounded) + 127) << 23);

  // ln 2 in two parts, the first so short that n times it is exact.
  constexpr float kLn2Head = 355.0F / 512;
  constexpr auto kLn2Tail = static_cast<float>(std::numbers::ln2 - kLn2Head);
  const float r = x - (n * kLn2Head) - (n * kLn2Tail);
  float series = 1.0F / 5040;
  for (const float coefficient : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    series = (series * r) + coefficient;
  }
  const float result = x > 88 ? std::numeric_limits<float>::infinity() : power * series;
  return x < -60 ? 0 : result;
}

// Each cell, which must be at most 0, becomes e to its power. −∞ becomes exactly 0.
inline void exponentiate(std::span<double> cells) {
  for (std::size_t index = 0; index + 1 < cells.size(); index += 2)
    store(exponentials(load(&cells[index])), &cells[index]);
  if (cells.size() % 2 == 1) cells.back() = exponentials(Pair{cells.back(), 0})[0];
}

inline void exponentiate(std::span<float> cells) {
  for (float& cell : cells) cell = exponential(cell);
}

}  // namespace attention
