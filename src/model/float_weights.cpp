#include "model/float_weights.hpp"

#include <algorithm>

namespace attention::model {
namespace {

using simd::Float4;
using simd::kLanes;

/// 12 sums, 2 weights and an input fill the 15 vector registers that engines use on x86-64. An unfused product needs
/// one more.
constexpr int kTileRows = simd::kIsFused ? 6 : 4;

/// Each band's rows side by side, in the order in which a tile reads them.
Floats interleaved(const FloatsView& rows) {
  Floats result(rows.rows(), rows.cols());
  tiles::forEachBand<kTileRows>(rows.rows(), [&]<int kRows>(Index first) {
    const float* from = rows.row(first).data();
    float* to = result.row(first).data();
    for (Index input = 0, depth = rows.cols(), stride = rows.outerStride(); input < depth; ++input) {
      for (int row = 0; row < kRows; ++row) *to++ = from[(row * stride) + input];
    }
  });
  return result;
}

/// A tile's sums over `count` inputs. `left` and `right` are the halves of its panel.
template <int kRows>
[[gnu::noinline]] auto partialSums(const float* inputs, const float* left, const float* right, Index count) {
  tiles::Sums<Float4, kRows> sums{};
  // Unrolled, the loop's loads move ahead of their use and no longer fit in the registers.
#pragma clang loop unroll(disable)
  for (; count > 0; --count, inputs += kRows, left += kLanes, right += kLanes) {
    for (int row = 0; row < kRows; ++row) {
      const auto input = simd::splat<Float4>(inputs[row]);
      sums[row][0] = simd::multiplyAdd(input, simd::load<Float4>(left), sums[row][0]);
      sums[row][1] = simd::multiplyAdd(input, simd::load<Float4>(right), sums[row][1]);
    }
  }
  return sums;
}

template <int kRows>
auto tile(const float* inputs, const float* left, const float* right, Index depth) {
  // Rounding errs less in short runs. A lone row, as for the logits, waits for memory and can afford shorter ones.
  constexpr Index kRun = kRows > 1 ? 256 : 32;
  tiles::Sums<Float4, kRows> totals{};
  for (Index first = 0; first < depth; first += kRun) {
    const auto sums = partialSums<kRows>(inputs + (first * kRows), left + (first * kLanes), right + (first * kLanes),
                                         std::min(kRun, depth - first));
    for (int row = 0; row < kRows; ++row) {
      for (int half = 0; half < 2; ++half) totals[row][half] += sums[row][half];
    }
  }
  return totals;
}

}  // namespace

FloatWeights::FloatWeights(Index inputs, Index outputs)
    : Weights(inputs, outputs), cells_(inputs * tiles::paddedColumns(outputs)) {
  for (Index output = outputs; output < tiles::paddedColumns(outputs); ++output) {
    for (Index input = 0; input < inputs; ++input) set(input, output, 0);
  }
}

void FloatWeights::addProduct(const FloatsView& rows, FloatsTarget result) const {
  const Floats bands = interleaved(rows);
  tiles::addProduct<kTileRows>(result, inputs(), [&]<int kRows>(Index row, Index column) {
    return tile<kRows>(&bands(row, 0), &cells_[place(0, column)], &cells_[place(0, column + kLanes)], inputs());
  });
}

}  // namespace attention::model
