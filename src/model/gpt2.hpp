#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/weights.hpp"

namespace attention::model {

enum class Activation : std::uint8_t { GeluTanh, Gelu, Relu };

struct Config {
  int layers = 0;
  int heads = 0;
  int width = 0;
  int hiddenWidth = 0;
  int contextLength = 0;
  int vocabularySize = 0;
  float epsilon = 1e-5F;
  Activation activation = Activation::GeluTanh;
  bool scalesByHeadWidth = true;
  bool scalesByLayer = false;
  /// Whether the token embeddings also give the logits.
  bool tiesEmbeddings = true;
  bool isEightBit = false;

  [[nodiscard]] Index headWidth() const { return width / heads; }
  /// What a layer multiplies Q·Kᵀ by.
  [[nodiscard]] double scoreScale(Index layer) const;
};

struct LayerNorm {
  explicit LayerNorm(const Config& config);
  [[nodiscard]] Floats operator()(const FloatsView& rows) const;

  FloatRow gain;
  FloatRow shift;
  float epsilon;
};

struct Linear {
  Linear(const Config& config, Index inputs, Index outputs);
  /// result += rows·W + b
  void addTo(FloatsTarget result, const FloatsView& rows) const;

  std::unique_ptr<Weights> weights;
  FloatRow bias;
};

struct Layer {
  explicit Layer(const Config& config);

  LayerNorm attentionNorm;
  /// W_Q, W_K and W_V side by side.
  Linear project;
  Linear mergeHeads;
  LayerNorm feedForwardNorm;
  Linear expand;
  Linear contract;
};

/// The parameters of a model of the GPT-2 family. It can run once all of a checkpoint is stored in them.
struct Gpt2 {
  explicit Gpt2(const Config& config);

  Config config;
  /// A column per token.
  std::shared_ptr<Weights> embeddings;
  std::shared_ptr<Weights> unembeddings;
  Floats positions;
  std::vector<Layer> layers;
  LayerNorm finalNorm;
};

void activate(Floats& hidden, Activation activation);

}  // namespace attention::model
