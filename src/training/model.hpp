#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "lesson/lesson.hpp"
#include "trace/trace.hpp"
#include "training/setup.hpp"

namespace attention::training {

/// One of the model's matrices, and where it starts in the flat list of all weights.
struct Part {
  const char* name;
  Index rows;
  Index columns;
  Index start = 0;
};

/// A language model as one lesson per sentence. The lessons share their weights, and their traces do all the work.
/// Sentences of one length take turns in one trace, which then stays in the processor's cache.
class Model {
 public:
  /// Throws an InputError if a pass over the text would be too much work.
  explicit Model(Setup setup);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  [[nodiscard]] Index weightCount() const { return weightCount_; }

  /// Writes the seed's weights.
  void initialise(double* weights) const;
  /// Returns the mean loss over every word of the text, and writes its gradient.
  double evaluate(const double* weights, double* gradient);
  /// The forward pass over the start mark and `words`, good until the next call.
  Trace forward(const double* weights, const Words& words);

 private:
  /// The embeddings make a lesson's X, and the rest are its inputs as they stand.
  enum PartIndex : std::uint8_t { kWq, kWk, kWv, kWu, kWordEmbeddings, kPositionEmbeddings, kPartCount };
  static constexpr std::size_t kSharedCount = kWordEmbeddings;

  struct Example {
    std::shared_ptr<Given> x;
    Trace trace;
    StepIndex targets = 0;
    StepIndex loss = 0;
    StepIndex xGradient = 0;
    std::array<StepIndex, kSharedCount> gradients{};
  };

  [[nodiscard]] Lesson lessonOn(GivenPtr x, const Words& words) const;
  [[nodiscard]] Example planExample(const Words& words) const;
  /// Where the word embedding and the position embedding behind a row of X start.
  [[nodiscard]] std::array<Index, 2> sourcesOf(const Words& words, Index row) const;
  void embed(const double* weights, const Words& words, Matrix& x) const;
  void share(const double* weights);

  Setup setup_;
  std::array<Part, kPartCount> parts_;
  Index weightCount_ = 0;
  std::array<std::shared_ptr<Given>, kSharedCount> shared_;
  /// By the number of words, with no trace for a length that no sentence has.
  std::vector<Example> examples_;
};

}  // namespace attention::training
