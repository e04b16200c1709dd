#pragma once

#include <bit>
#include <cstdint>

namespace attention {

/// A double to so many decimal places.
struct Decimal {
  std::uint64_t digits = 0;
  /// Whether no other double is as near to it.
  bool readsBack = false;
};

/// `size` × `tens` to the nearest whole number, with ties to even, as printf rounds. In WebAssembly printf takes a
/// hundred times as long. `size` is from 0 to below 2⁵², `tens` is at most 10¹⁸, and their product fits 64 bits.
inline Decimal toDecimal(double size, std::uint64_t tens) {
  using Wide = unsigned __int128;
  constexpr std::uint64_t kLeadingBit = std::uint64_t{1} << 52U;
  const auto bits = std::bit_cast<std::uint64_t>(size);
  // size = mantissa / 2^shift, and the doubles beside it are 1 / 2^shift away.
  const auto shift = 1075 - (bits >> 52U);
  if (shift > 120) return {0, size == 0};
  const Wide scaled = Wide{(bits % kLeadingBit) + kLeadingBit} * tens;
  const Wide unit = Wide{1} << shift;
  const auto below = static_cast<std::uint64_t>(scaled >> shift);
  const Wide rest = scaled & (unit - 1);
  const bool isUp = (2 * rest) + (below % 2) > unit;
  return {isUp ? below + 1 : below, 2 * (isUp ? unit - rest : rest) < tens};
}

}  // namespace attention
