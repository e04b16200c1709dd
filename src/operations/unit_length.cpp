#include "operations/unit_length.hpp"

#include "operations/formula.hpp"

namespace attention {
namespace {

// As in PyTorch's normalize. A length below this is what rounding left of 0, and has no direction.
constexpr double kLeastLength = 1e-12;

/// `numerator` over the length in operand 1, or 0 for a row that has none.
auto perLength(const auto& at, Cell cell, auto numerator) {
  return abs(at.value(1, cell)) < kLeastLength ? at.number(0) : std::move(numerator) / at(1, cell);
}

struct RowLengths {
  Axis columns;

  auto operator()(const auto& at, Cell cell) const {
    return sqrt(sumAcross(columns, cell, [&](Cell term) { return pow(at(0, term), at.number(2)); }));
  }

  static void differentiate(Backward& backward, const std::vector<View>& operands) {
    backward.contribute(
        0, cellwise("length-gradient", {operands[0], backward.result(), backward.gradient()},
                    [](const auto& at, Cell cell) { return perLength(at, cell, at(2, cell) * at(0, cell)); }));
  }
};

struct ToUnitLength {
  auto operator()(const auto& at, Cell cell) const { return perLength(at, cell, at(0, cell)); }

  static void differentiate(Backward& backward, const std::vector<View>& operands) {
    const View gradient = backward.gradient();
    backward.contribute(0, toUnitLength(gradient, operands[1]));
    backward.contribute(1, cellwise("unit-gradient", onePerRow(gradient), {gradient, operands[1], backward.result()},
                                    [columns = gradient.columns](const auto& at, Cell cell) {
                                      const auto along = [&](Cell term) { return at(0, term) * at(2, term); };
                                      return -perLength(at, cell, sumAcross(columns, cell, along));
                                    }));
  }
};

}  // namespace

OperationPtr rowLengths(View vectors) {
  return cellwise("length", onePerRow(vectors), {vectors}, RowLengths{vectors.columns});
}
OperationPtr toUnitLength(View vectors, View lengths) { return cellwise("divide", {vectors, lengths}, ToUnitLength{}); }

}  // namespace attention
