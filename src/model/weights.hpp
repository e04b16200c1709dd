#pragma once

#include "model/floats.hpp"

namespace attention::model {

/// A large matrix W with a row per input and a column per output, laid out for computing X·W.
/// Its cells start unset, so that the system commits their memory only as a checkpoint arrives.
class Weights {
 public:
  Weights(Index inputs, Index outputs) : inputs_(inputs), outputs_(outputs) {}
  Weights(const Weights&) = delete;
  Weights& operator=(const Weights&) = delete;
  virtual ~Weights() = default;

  [[nodiscard]] Index inputs() const { return inputs_; }
  [[nodiscard]] Index outputs() const { return outputs_; }
  [[nodiscard]] virtual float at(Index input, Index output) const = 0;

  /// result += rows·W
  virtual void addProduct(const FloatsView& rows, FloatsTarget result) const = 0;

  [[nodiscard]] Floats columns(Index first, Index count) const {
    return Floats::NullaryExpr(inputs_, count, [&](Index input, Index column) { return at(input, first + column); });
  }

 private:
  Index inputs_;
  Index outputs_;
};

}  // namespace attention::model
