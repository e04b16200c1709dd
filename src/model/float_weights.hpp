#pragma once

#include "model/tiles.hpp"
#include "model/weights.hpp"

namespace attention::model {

class FloatWeights final : public Weights {
 public:
  FloatWeights(Index inputs, Index outputs);

  void set(Index input, Index output, float value) { cells_[place(input, output)] = value; }
  [[nodiscard]] float at(Index input, Index output) const override { return cells_[place(input, output)]; }
  void addProduct(const FloatsView& rows, FloatsTarget result) const override;

 private:
  /// The left halves of all the panels come first, then the right halves. Memory serves two streams faster than one.
  [[nodiscard]] Index place(Index input, Index output) const {
    using simd::kLanes;
    const Index start = output / kLanes % 2 * (cells_.size() / 2);
    return start + (((output / tiles::kPanelWidth * inputs()) + input) * kLanes) + (output % kLanes);
  }

  Eigen::VectorXf cells_;
};

}  // namespace attention::model
