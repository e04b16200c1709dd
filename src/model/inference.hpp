#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/gpt2.hpp"
#include "model/head.hpp"

namespace attention::model {

struct Prompt {
  /// Between 1 and the context length of them, each in the vocabulary.
  std::vector<int> ids;
  /// Heads whose output is zeroed, each as layer · heads + head.
  std::vector<int> headsOff;
};

/// Asks for the attention weights of the queries from `firstQuery` on, which are not kept otherwise.
struct Observer {
  Index firstQuery = 0;
  /// Gets a block of one head's rows, the last of which sees all of the block's columns. `head` is as in `headsOff`.
  std::function<void(Index head, const FloatsView& weights)> see;
};

/// Runs a model, and keeps what it computed for each token: a prompt pays only from where it differs from the last.
class Inference {
 public:
  /// Tokens that go through the layers together. Their rows stay in the processor's cache.
  static constexpr Index kPassTokens = 132;

  explicit Inference(const Gpt2& model);

  /// The logits of the token after `prompt`.
  [[nodiscard]] FloatRow predict(const Prompt& prompt, const Observer& observer = {});

  /// Does one pass of the work for `prompt` if more than one is left, and says whether it did.
  bool advance(const Prompt& prompt);

  /// Makes `head` and `inputs` hold for `prompt`.
  void prepare(const Prompt& prompt);

  [[nodiscard]] Head head(Index layer, Index head) const;
  /// The rows that a layer projects to Q, K and V.
  [[nodiscard]] FloatsView inputs(Index layer) const { return cache_[layer].inputs; }
  /// How many tokens have been through the layers since the start.
  [[nodiscard]] double tokensComputed() const { return tokensComputed_; }

 private:
  struct LayerCache {
    Floats inputs;
    /// Q, K and V side by side.
    Floats projections;
  };

  [[nodiscard]] Index sharedTokens(const Prompt& prompt) const;
  Floats compute(const Prompt& prompt, Index first, Index end, const Observer& observer);
  void reserve(Index tokens);
  Floats pass(std::span<const int> ids, const Observer& observer);
  Floats attend(Index layer, const Floats& stream, const Observer& observer);

  const Gpt2* model_;
  Prompt cached_;
  std::vector<LayerCache> cache_;
  double tokensComputed_ = 0;
};

}  // namespace attention::model
