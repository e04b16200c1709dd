#include "operations/loss.hpp"

#include "operations/formula.hpp"

namespace attention {
namespace {

struct CrossEntropyGradient {
  static constexpr bool kInPairs = true;
  std::vector<char> hasTarget;
  Index count;

  [[gnu::flatten]] auto operator()(const auto& at, Cell cell) const {
    if (hasTarget[static_cast<std::size_t>(cell.row)] == 0) return at.zero();
    return (at(0, cell) - at(1, cell)) / at.number(count);
  }
};

struct CrossEntropy {
  enum Operand : std::uint8_t { kProbabilities, kTargets, kLogits };

  /// The rows that have a target.
  std::vector<Index> rows;
  Axis words;

  /// A probability too small for a double still has a logarithm, which the logits give.
  [[nodiscard, gnu::flatten]] auto surprise(const auto& at, Index row) const {
    Cell target{row, 0};
    while (target.column + 1 < words.size && at.value(kTargets, target) == 0) ++target.column;
    if (!(at.value(kProbabilities, target) < 1e-300)) return -log(at(kProbabilities, target));
    Cell peak = target;
    for (Cell word{target.row, 0}; word.column < words.size; ++word.column) {
      if (at.value(kLogits, word) > at.value(kLogits, peak)) peak = word;
    }
    return at(kLogits, peak) - at(kLogits, target) - log(at(kProbabilities, peak));
  }

  auto operator()(const auto& at, Cell /*cell*/) const {
    const auto term = [&](Index index) { return surprise(at, rows[static_cast<std::size_t>(index)]); };
    return sumOver(std::ssize(rows), term) / at.number(rows.size());
  }

  /// Straight to the logits, since softmax and the logarithm together have a far simpler derivative than either.
  void differentiate(Backward& backward, const std::vector<View>& operands) const {
    CrossEntropyGradient formula{std::vector<char>(static_cast<std::size_t>(operands[kLogits].rows.size)),
                                 std::ssize(rows)};
    for (const Index row : rows) formula.hasTarget[static_cast<std::size_t>(row)] = 1;
    backward.contribute(kLogits, cellwise("cross-entropy-gradient", {operands[kProbabilities], operands[kTargets]},
                                          std::move(formula)));
  }
};

}  // namespace

OperationPtr oneHot(Shape shape, Targets targets) {
  return cellwise("one-hot", shape, {}, [targets = std::move(targets)](const auto& at, Cell cell) {
    return at.number(targets[static_cast<std::size_t>(cell.row)] == cell.column);
  });
}

OperationPtr crossEntropy(View probabilities, View oneHotTargets, View logits, Targets targets) {
  CrossEntropy formula{{}, logits.columns};
  for (Index row = 0; row < std::ssize(targets); ++row) {
    if (targets[static_cast<std::size_t>(row)]) formula.rows.push_back(row);
  }
  return cellwise("cross-entropy", Shape{}, {probabilities, oneHotTargets, logits}, std::move(formula));
}

OperationPtr descend(View weights, View rate, View gradient) {
  return cellwise("descend", {weights, rate, gradient},
                  [](const auto& at, Cell cell) { return at(0, cell) - (at(1, cell) * at(2, cell)); });
}

}  // namespace attention
