#include <doctest/doctest.h>

#include <cmath>

#include "math/exponential.hpp"
#include "math/kernels.hpp"
#include "math/number.hpp"
#include "math/random.hpp"

// Each tuned loop is held to a plain version of the same thing.
namespace attention {
namespace {

Matrix wholeNumbers(Random& random, Index rows, Index columns) {
  Matrix matrix(rows, columns);
  for (Index cell = 0; cell < matrix.size(); ++cell) matrix(cell) = random.between(-9, 9);
  return matrix;
}

/// A block from inside `stored`, so that its rows have gaps between them.
MatrixView inside(const Matrix& stored, Index rows, Index columns, bool isTransposed) {
  if (isTransposed) return {&stored(1, 1), rows, columns, {1, stored.cols()}};
  return {&stored(1, 1), rows, columns, {stored.cols(), 1}};
}

TEST_CASE("products of every small shape, transposed or not, are the sums of their terms") {
  Random random(1);
  const Matrix a = wholeNumbers(random, 12, 12);
  const Matrix b = wholeNumbers(random, 12, 12);
  for (int trial = 0; trial < 2000; ++trial) {
    const Index depth = random.between(1, 11);
    const MatrixView left = inside(a, random.between(1, 11), depth, trial % 2 == 1);
    const MatrixView right = inside(b, depth, random.between(1, 11), trial % 4 > 1);
    Matrix result(left.rows(), right.cols());
    kernels::multiply(left, right, result.data());
    REQUIRE((result == left.lazyProduct(right)));
  }
}

TEST_CASE("products too large for the cache are Eigen's") {
  Random random(4);
  const Matrix a = wholeNumbers(random, 1900, 1900);
  for (int trial = 0; trial < 40; ++trial) {
    const Index columns = trial < 8 ? random.between(9, 15) : random.between(16, 150);
    const Index depth = (17000 / columns) + random.between(0, 9);
    const MatrixView left = inside(a, random.between(1, 13), depth, trial % 2 == 1);
    const MatrixView right = inside(a, depth, columns, trial % 4 > 1);
    Matrix result(left.rows(), right.cols());
    kernels::multiply(left, right, result.data());
    REQUIRE((result == Matrix(left) * Matrix(right)));
  }
}

TEST_CASE("the paired exponential agrees with the library's") {
  Random random(2);
  for (int trial = 0; trial < 20000; ++trial) {
    const Pair x{-random.uniform(), -760 * random.uniform()};
    const Pair powers = exponentials(x);
    for (const int lane : {0, 1}) {
      const double expected = std::exp(x[lane]);
      REQUIRE(std::abs(powers[lane] - expected) <= 2 * (std::nextafter(expected, 2.0) - expected));
    }
  }
  CHECK(exponentials(Pair{0, kMasked})[0] == 1);
  CHECK(exponentials(Pair{0, kMasked})[1] == 0);
  CHECK(std::isnan(exponentials(Pair{kUndefined, 0})[0]));
}

TEST_CASE("softmax agrees with its plain version, with masked cells and empty rows") {
  Random random(3);
  for (int trial = 0; trial < 500; ++trial) {
    Matrix stored = wholeNumbers(random, 8, 8) * (trial % 3 == 0 ? 1e300 : 0.7);
    for (Index cell = 0; cell < stored.size(); ++cell) {
      if (random.uniform() < 0.4) stored(cell) = kMasked;
    }
    const MatrixView scores = inside(stored, random.between(1, 7), random.between(1, 7), trial % 2 == 1);
    Matrix expected = scores;
    for (auto row : expected.rowwise()) {
      const double largest = row.maxCoeff();
      for (double& cell : row) cell = std::exp(cell - largest);
      row /= row.sum();
      if (largest == kMasked) row.setConstant(-1);
    }
    Matrix result;
    kernels::softmaxRows(scores, -1, result);
    REQUIRE(((result - expected).array().abs() <= 1e-15 * expected.array().abs()).all());
  }
}

}  // namespace
}  // namespace attention
