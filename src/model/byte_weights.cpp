#include "model/byte_weights.hpp"

#include <bit>

namespace attention::model {
namespace {

using simd::Float4;
using simd::Int4;
using simd::Short8;
using tiles::kPanelWidth;

/// Inputs are rounded to 16 bits, so that a group is summed in whole numbers: 64 · 2⁷ · 2¹⁵ fits in 32 bits.
struct ByteKernel {
  static constexpr int kTileRows = 4;

  Quantised<std::int16_t> rows;
  const std::int8_t* panels;
  const float* scales;

  template <int kRows>
  [[nodiscard]] auto groupSums(Index firstRow, Index firstColumn, Index group) const {
    tiles::Sums<Int4, kRows> sums{};
    const Index depth = rows.wholes.cols();
    const std::int16_t* inputs = &rows.wholes(firstRow, group * kGroupSize);
    const std::int8_t* weights = panels + (firstColumn * depth) + (group * kGroupSize * kPanelWidth);
    // A lone row does too little in one step to hide the loop's own work.
#pragma clang loop unroll_count(kRows > 1 ? 1 : 4)
    for (Index step = 0; step < kGroupSize; step += 2, inputs += 2, weights += Index{2} * kPanelWidth) {
      for (Index row = 0; row < kRows; ++row) {
        const auto pair = std::bit_cast<Short8>(simd::splat<Int4>(simd::load<std::int32_t>(inputs + (row * depth))));
        for (Index half = 0; half < 2; ++half) {
          const auto bytes = simd::load<simd::Byte8>(weights + (half * kPanelWidth));
          sums[row][half] += simd::dotPairs(pair, __builtin_convertvector(bytes, Short8));
        }
      }
    }
    return sums;
  }

  template <int kRows>
  [[nodiscard, gnu::noinline]] auto tile(Index firstRow, Index firstColumn) const {
    tiles::Sums<Float4, kRows> sums{};
    const Index groups = rows.scales.cols();
    for (Index group = 0; group < groups; ++group) {
      const auto wholes = groupSums<kRows>(firstRow, firstColumn, group);
      const float* groupScales = scales + (firstColumn * groups) + (group * kPanelWidth);
      for (int row = 0; row < kRows; ++row) {
        const float rowScale = rows.scales(firstRow + row, group);
        for (Index half = 0; half < 2; ++half) {
          const auto scale = simd::load<Float4>(groupScales + (half * simd::kLanes));
          sums[row][half] += __builtin_convertvector(wholes[row][half], Float4) * (scale * rowScale);
        }
      }
    }
    return sums;
  }
};

}  // namespace

ByteWeights::ByteWeights(Index inputs, Index outputs)
    : Weights(inputs, outputs),
      panels_(groups() * kGroupSize * tiles::paddedColumns(outputs)),
      scales_(groups() * tiles::paddedColumns(outputs)) {
  // Padding is multiplied like any other cell, and lies in the last panel unless groups are ragged too.
  const Index padded = inputs % kGroupSize == 0 ? groups() * kGroupSize * kPanelWidth : panels_.size();
  panels_.tail(padded).setZero();
  scales_.tail(groups() * kPanelWidth).setZero();
}

float ByteWeights::at(Index input, Index output) const {
  return static_cast<float>(panels_[place(input, output)]) * scales_[placeOfScale(input / kGroupSize, output)];
}

void ByteWeights::addProduct(const FloatsView& rows, FloatsTarget result) const {
  const ByteKernel kernel{quantise<std::int16_t>(rows), panels_.data(), scales_.data()};
  tiles::addProduct<ByteKernel::kTileRows>(
      result, inputs(), [&]<int kRows>(Index row, Index column) { return kernel.tile<kRows>(row, column); });
}

}  // namespace attention::model
