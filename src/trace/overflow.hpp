#pragma once

#include <vector>

#include "trace/view.hpp"

namespace attention {

class Trace;

/// Tells whether a step went past a double's range. Masked and undefined cells, and what they lead to, are not
/// overflow.
class OverflowCheck {
 public:
  /// For the rows of one step that have just been computed, from `first` up to `end`. Throws an InputError with the
  /// path of the likeliest cause.
  void check(const Trace& trace, StepIndex index, Index first, Index end);

 private:
  void standIn(const Trace& trace, StepIndex index);

  /// The step's operands with ordinary numbers where cells are masked or undefined, made once they are needed.
  std::vector<Matrix> copies_;
  std::vector<MatrixView> operands_;
  Matrix result_;
};

}  // namespace attention
