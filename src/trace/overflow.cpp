#include "trace/overflow.hpp"

#include <cmath>

#include "math/kernels.hpp"
#include "trace/trace.hpp"

namespace attention {
namespace {

bool areFinite(const Matrix& matrix, Index first, Index end) {
  return kernels::allFinite(std::span(&matrix(first, 0), static_cast<std::size_t>((end - first) * matrix.cols())));
}

struct Suspect {
  std::string path;
  double value = 0;
};

Suspect largestInputBehind(const Trace& trace, StepIndex index) {
  Suspect largest;
  std::vector<bool> isBehind(index + 1);
  isBehind[index] = true;
  for (StepIndex earlier = index + 1; earlier-- > 0;) {
    if (!isBehind[earlier]) continue;
    for (const View& operand : trace[earlier].operation->operands()) isBehind[operand.step] = true;
    const Given* input = trace[earlier].operation->given();
    if (input == nullptr) continue;
    for (Index flat = 0; flat < input->values.size(); ++flat) {
      const double value = input->values(flat);
      if (!std::isfinite(value) || std::abs(value) <= std::abs(largest.value)) continue;
      largest = {input->pathOf({flat / input->columns, flat % input->columns}), value};
    }
  }
  return largest;
}

}  // namespace

void OverflowCheck::standIn(const Trace& trace, StepIndex index) {
  const Step& step = trace[index];
  copies_.reserve(step.operation->operands().size());
  for (const View& operand : step.operation->operands()) {
    const Matrix& whole = trace[operand.step].values();
    if (areFinite(whole, 0, whole.rows())) {
      operands_.push_back(trace.values(operand));
    } else {
      const auto ordinary = [](double cell) { return std::isfinite(cell) ? cell : 1.0; };
      operands_.push_back(viewOf(copies_.emplace_back(trace.values(operand).unaryExpr(ordinary))));
    }
  }
  result_.resize(step.values().rows(), step.values().cols());
}

void OverflowCheck::check(const Trace& trace, StepIndex index, Index first, Index end) {
  const Operation& operation = *trace[index].operation;
  if (operation.operands().empty() || areFinite(trace[index].values(), first, end)) return;
  // What is still not finite when the rows are repeated with ordinary numbers has overflowed.
  if (operands_.empty()) standIn(trace, index);
  operation.forwardFrom(first, operands_, result_);
  if (areFinite(result_, first, end)) return;
  const Suspect suspect = largestInputBehind(trace, index);
  throw InputError("overflow", suspect.path, {{"step", trace[index].name.id}, {"value", suspect.value}});
}

}  // namespace attention
