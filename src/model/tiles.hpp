#pragma once

#include <algorithm>
#include <array>

#include "model/floats.hpp"
#include "model/simd.hpp"

// Weights are stored in panels of 8 columns, so that a kernel reads memory straight through.
// A tile is the part of a product whose running sums fit in registers: a band of a few rows, by one panel.
namespace attention::model::tiles {

inline constexpr int kPanelWidth = 2 * simd::kLanes;
/// About how many weights stay in the processor's cache while every row is multiplied by them.
inline constexpr Index kStripCells = Index{96} * 1024;

constexpr Index paddedColumns(Index columns) { return blocksFor(columns, kPanelWidth) * kPanelWidth; }

/// Each row has a vector for each half of the panel.
template <class Vector, int kRows>
using Sums = std::array<std::array<Vector, 2>, kRows>;

/// Calls `use.operator()<height>()`, for a height of at most `kMostRows`.
template <int kMostRows>
void withHeight(Index height, const auto& use) {
  if constexpr (kMostRows > 1) {
    if (height < kMostRows) {
      withHeight<kMostRows - 1>(height, use);
      return;
    }
  }
  use.template operator()<kMostRows>();
}

/// Calls `use.operator()<height>(firstRow)` for each band of rows. Their heights are as equal as can be, since a low
/// band has too few sums to keep the processor busy.
template <int kMostRows>
void forEachBand(Index rows, const auto& use) {
  for (Index first = 0, left = blocksFor(rows, kMostRows); left > 0; --left) {
    const Index height = blocksFor(rows - first, left);
    withHeight<kMostRows>(height, [&]<int kRows> { use.template operator()<kRows>(first); });
    first += height;
  }
}

template <int kRows>
void addSums(const Sums<simd::Float4, kRows>& sums, Index row, Index column, FloatsTarget& result) {
  const Index width = result.cols() - column;
  const Index stride = result.outerStride();
  float* cells = &result(row, column);
  for (const auto& halves : sums) {
    if (width >= kPanelWidth) {
      simd::addTo(cells, halves[0]);
      simd::addTo(cells + simd::kLanes, halves[1]);
    } else {
      for (Index index = 0; index < width; ++index) cells[index] += halves[index / simd::kLanes][index % simd::kLanes];
    }
    cells += stride;
  }
}

/// Adds a whole product to `result`, from the tiles that `tile.operator()<height>(firstRow, firstColumn)` computes.
template <int kMostRows>
void addProduct(FloatsTarget& result, Index depth, const auto& tile) {
  const Index stripWidth = paddedColumns(blocksFor(kStripCells, depth));
  for (Index strip = 0; strip < result.cols(); strip += stripWidth) {
    forEachBand<kMostRows>(result.rows(), [&]<int kRows>(Index row) {
      for (Index column = strip; column < std::min(strip + stripWidth, result.cols()); column += kPanelWidth) {
        addSums<kRows>(tile.template operator()<kRows>(row, column), row, column, result);
      }
    });
  }
}

}  // namespace attention::model::tiles
