#include "model/gpt2.hpp"

#include <cmath>
#include <numbers>
#include <span>

#include "math/exponential.hpp"
#include "model/byte_weights.hpp"
#include "model/float_weights.hpp"

namespace attention::model {
namespace {

std::unique_ptr<Weights> makeWeights(const Config& config, Index inputs, Index outputs) {
  if (config.isEightBit) return std::make_unique<ByteWeights>(inputs, outputs);
  return std::make_unique<FloatWeights>(inputs, outputs);
}

/// x/2 · (1 + tanh u) is x / (1 + e^(−2u)), which takes one exponential.
/// Three short loops beat one long one, in which engines build every constant anew for each cell.
void geluTanh(Floats& hidden) {
  constexpr float kSteepness = std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  Eigen::Array<float, 1, Eigen::Dynamic> powers(hidden.cols());
  for (Index row = 0; row < hidden.rows(); ++row) {
    auto x = hidden.row(row).array();
    powers = -2 * kSteepness * (x + (0.044715F * x * x * x));
    exponentiate(std::span(powers.data(), powers.size()));
    x /= 1 + powers;
  }
}

float gelu(float x) { return x / 2 * (1 + std::erf(x / std::numbers::sqrt2_v<float>)); }

}  // namespace

double Config::scoreScale(Index layer) const {
  const double scale = scalesByHeadWidth ? 1 / std::sqrt(static_cast<double>(headWidth())) : 1;
  return scalesByLayer ? scale / static_cast<double>(layer + 1) : scale;
}

LayerNorm::LayerNorm(const Config& config)
    : gain(FloatRow::Zero(config.width)), shift(FloatRow::Zero(config.width)), epsilon(config.epsilon) {}

Floats LayerNorm::operator()(const FloatsView& rows) const {
  Floats result(rows.rows(), rows.cols());
  for (Index index = 0; index < rows.rows(); ++index) {
    auto row = result.row(index).array();
    row = rows.row(index).array() - rows.row(index).mean();
    // A few huge cells dominate this sum, and in float32 would round away the rest.
    const auto spread = static_cast<float>(std::sqrt(row.cast<double>().square().mean() + epsilon));
    row = (row / spread * gain.array()) + shift.array();
  }
  return result;
}

Linear::Linear(const Config& config, Index inputs, Index outputs)
    : weights(makeWeights(config, inputs, outputs)), bias(FloatRow::Zero(outputs)) {}

void Linear::addTo(FloatsTarget result, const FloatsView& rows) const {
  result.rowwise() += bias;
  weights->addProduct(rows, result);
}

Layer::Layer(const Config& config)
    : attentionNorm(config),
      project(config, config.width, Index{3} * config.width),
      mergeHeads(config, config.width, config.width),
      feedForwardNorm(config),
      expand(config, config.width, config.hiddenWidth),
      contract(config, config.hiddenWidth, config.width) {}

Gpt2::Gpt2(const Config& config)
    : config(config),
      embeddings(makeWeights(config, config.width, config.vocabularySize)),
      unembeddings(config.tiesEmbeddings ? embeddings : makeWeights(config, config.width, config.vocabularySize)),
      positions(Floats::Zero(config.contextLength, config.width)),
      finalNorm(config) {
  layers.reserve(config.layers);
  for (int layer = 0; layer < config.layers; ++layer) layers.emplace_back(config);
}

void activate(Floats& hidden, Activation activation) {
  switch (activation) {
    case Activation::GeluTanh: geluTanh(hidden); break;
    case Activation::Gelu: hidden = hidden.unaryExpr(&gelu); break;
    case Activation::Relu: hidden = hidden.cwiseMax(0); break;
  }
}

}  // namespace attention::model
