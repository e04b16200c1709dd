#pragma once

#include "trace/operation.hpp"

namespace attention {

/// An operation whose rows can be computed a few at a time.
class RowByRow : public Operation {
 public:
  using Operation::Operation;

  Index forwardFrom(Index first, std::span<const MatrixView> operands, Matrix& result) const final;

 private:
  /// Writes the rows from `first` up to `end` to `cells`.
  virtual void fill(std::span<const MatrixView> operands, Index first, Index end, double* cells) const = 0;
};

}  // namespace attention
