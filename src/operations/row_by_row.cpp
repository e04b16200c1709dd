#include "operations/row_by_row.hpp"

#include <algorithm>

namespace attention {
namespace {

/// In multiply-adds: about 15 ms. A product copies its right factor again for each part, so smaller ones would cost
/// time.
constexpr double kWorkAtOnce = 2e8;
/// The slowest formulas, with a power and a sine or tanh in each cell, take as long as this many multiply-adds.
constexpr double kWorkPerCell = 1500;

}  // namespace

Index RowByRow::forwardFrom(Index first, std::span<const MatrixView> operands, Matrix& result) const {
  const auto cells = static_cast<double>(std::max(result.size(), operands.empty() ? 0 : operands.front().size()));
  const double work = multiplyAdds() > 0 ? multiplyAdds() : kWorkPerCell * cells;
  const Index parts = 1 + static_cast<Index>(work / kWorkAtOnce);
  const Index end = std::min(result.rows(), first + 1 + (result.rows() / parts));
  fill(operands, first, end, &result(first, 0));
  return end;
}

}  // namespace attention
