#pragma once

#include <algorithm>
#include <cstring>
#include <limits>
#include <span>

#include "math/exponential.hpp"

namespace attention {

/// The passes of softmax over one row, a SIMD register at a time. Eigen's own take longer to start than short rows
/// take.
template <class Scalar>
class SoftmaxRow {
 public:
  /// Subtracting the largest score changes no weight and keeps exp from overflowing. What is subtracted is finite, so
  /// that a row that is all masked stays so.
  static void subtractLargest(const Scalar* scores, std::size_t count, Scalar* cells) {
    const auto larger = [](auto a, auto b) { return a < b ? b : a; };
    const Scalar largest = fold(scores, count, std::numeric_limits<Scalar>::lowest(), larger);
    map(scores, count, cells, [largest](auto score) { return score - largest; });
  }

  static void divideByTotal(Scalar* cells, std::size_t count, Scalar emptyRow) {
    const Scalar total = fold(cells, count, 0, [](auto a, auto b) { return a + b; });
    if (total == 0) {
      std::fill_n(cells, count, emptyRow);
    } else {
      map(cells, count, cells, [total](auto power) { return power / total; });
    }
  }

 private:
  static constexpr std::size_t kLanes = 16 / sizeof(Scalar);
  typedef Scalar Lanes __attribute__((vector_size(16)));  // NOLINT(modernize-use-using): GCC would drop the attribute

  static Lanes lanesAt(const Scalar* cells) {
    Lanes lanes;
    std::memcpy(&lanes, cells, sizeof lanes);
    return lanes;
  }

  /// `start` must change nothing, since every lane begins with it.
  static Scalar fold(const Scalar* cells, std::size_t count, Scalar start, auto combine) {
    Lanes lanes = Lanes{} + start;
    std::size_t index = 0;
    for (; index + kLanes <= count; index += kLanes) lanes = combine(lanes, lanesAt(cells + index));
    Scalar result = lanes[0];
    for (std::size_t lane = 1; lane < kLanes; ++lane) result = combine(result, Scalar{lanes[lane]});
    for (; index < count; ++index) result = combine(result, cells[index]);
    return result;
  }

  static void map(const Scalar* from, std::size_t count, Scalar* to, auto change) {
    std::size_t index = 0;
    for (; index + kLanes <= count; index += kLanes) {
      const Lanes lanes = change(lanesAt(from + index));
      std::memcpy(to + index, &lanes, sizeof lanes);
    }
    for (; index < count; ++index) to[index] = change(from[index]);
  }
};

/// Softmax along each row of `width` scores, for lessons in doubles and for real models in floats. `weights` may be
/// where the scores are. A masked score gets exactly 0, and a row that is all masked gets `emptyRow`.
template <class Scalar>
void softmaxOfRows(const Scalar* scores, std::size_t width, Scalar emptyRow, std::span<Scalar> weights) {
  for (std::size_t start = 0; start < weights.size(); start += width) {
    SoftmaxRow<Scalar>::subtractLargest(scores + start, width, &weights[start]);
  }
  exponentiate(weights);
  for (std::size_t start = 0; start < weights.size(); start += width) {
    SoftmaxRow<Scalar>::divideByTotal(&weights[start], width, emptyRow);
  }
}

/// For an Eigen matrix that is stored row by row.
template <class Rows>
void softmaxInPlace(Rows& scores, typename Rows::Scalar emptyRow) {
  softmaxOfRows(scores.data(), static_cast<std::size_t>(scores.cols()), emptyRow,
                std::span(scores.data(), static_cast<std::size_t>(scores.size())));
}

}  // namespace attention
