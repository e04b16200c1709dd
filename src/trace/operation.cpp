#include "trace/operation.hpp"

#include <stdexcept>

#include "trace/exactness.hpp"

namespace attention {

Operation::~Operation() = default;

Index Operation::forwardFrom(Index /*first*/, std::span<const MatrixView> operands, Matrix& result) const {
  forward(operands, result);
  return result.rows();
}

void Operation::differentiate(Backward& /*backward*/) const {
  throw std::logic_error(std::string(name_) + " has no derivative");
}

Exact Operation::exact(Exactness& exactness, Cell cell) const { return exactness.of(explain(exactness.trace(), cell)); }

std::optional<Reason> Operation::reason(const Trace& /*trace*/, Cell /*cell*/) const { return {}; }

}  // namespace attention
