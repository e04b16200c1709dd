#include "diagnosis/answer.hpp"

#include <algorithm>
#include <cmath>

#include "input/limits.hpp"

namespace attention::diagnosis {
namespace {

constexpr int kMostDecimals = 17;

void countTo(Entry& entry, int decimals) {
  entry.decimals = decimals;
  entry.tolerance = 0.5 * std::pow(10.0, -decimals);
}

/// Lower case, without the spaces around it.
std::string tidied(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

Entry typedEntry(const Field& field, const std::string& text, Cell cell) {
  if (text == "undefined" || text == "nan" || text == "-nan") return {cell, kUndefined, true};
  // No step holds +∞, but code that overflows prints it, and that is a wrong answer and not an unreadable one.
  if (text == "inf" || text == "infinity" || text == "∞") return {cell, -kMasked, true};

  Entry entry{cell, field.number(Cells::FiniteOrMasked).value};
  const auto point = text.find_first_of(".,");
  const auto exponent = std::min(text.find('e'), text.size());
  int decimals = point < exponent ? static_cast<int>(exponent - point - 1) : 0;
  if (exponent < text.size()) {
    decimals -= static_cast<int>(parseNumber(text.substr(exponent + 1)).value_or(Number{}).value);
  }
  entry.isExact = text.find('/') != std::string::npos || (point == std::string::npos && decimals <= 0);
  if (!entry.isExact) countTo(entry, decimals);
  return entry;
}

int decimalsOf(double value) {
  int decimals = 0;
  for (double tens = 1; decimals < kMostDecimals && std::round(value * tens) / tens != value; tens *= 10) ++decimals;
  return decimals;
}

int wholeDigits(double value) { return value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1; }

/// Plain numbers have lost their trailing zeros, so all count to the most decimals that any has. The exception is a
/// printout to so many significant digits, which shows in most of its numbers having just that many.
void countTogether(std::span<Entry> plain) {
  int mostDecimals = 0;
  int mostDigits = 0;
  std::size_t withMostDigits = 0;
  for (const Entry& entry : plain) {
    const int decimals = decimalsOf(entry.value);
    const int digits = decimals + wholeDigits(entry.value);
    mostDecimals = std::max(mostDecimals, decimals);
    if (digits > mostDigits) withMostDigits = 0;
    mostDigits = std::max(mostDigits, digits);
    if (digits == mostDigits) ++withMostDigits;
  }
  const auto nonZero = static_cast<std::size_t>(std::ranges::count_if(plain, [](auto& one) { return one.value != 0; }));
  const bool bySignificance = mostDigits >= 4 && withMostDigits >= 4 && 2 * withMostDigits > nonZero;
  for (Entry& entry : plain) {
    const bool isShortened = bySignificance && entry.value != 0;
    countTo(entry, isShortened ? std::min(mostDecimals, mostDigits - wholeDigits(entry.value)) : mostDecimals);
  }
}

void checkCount(const Field& field, const char* code, Index count, Index expected) {
  if (count != expected) field.fail(code, {{"count", count}, {"expected", expected}});
}

void readRow(const Field& field, Index row, Index columns, std::vector<Entry>& typed, std::vector<Entry>& plain) {
  if (const auto packed = field.packedRow(); !packed.empty()) {
    checkCount(field, "answer-columns", std::ssize(packed), columns);
    for (Index column = 0; column < columns; ++column) {
      const double value = packed[static_cast<std::size_t>(column)];
      (std::isfinite(value) ? plain : typed).push_back({{row, column}, value, !std::isfinite(value)});
    }
    return;
  }
  if (!field.isList()) field.failExpecting("row");
  const auto cells = field.items(limits::kWidth);
  checkCount(field, "answer-columns", std::ssize(cells), columns);
  for (Index column = 0; column < columns; ++column) {
    const Field& cell = cells[static_cast<std::size_t>(column)];
    if (cell.isText()) {
      if (const auto text = tidied(cell.text()); !text.empty()) typed.push_back(typedEntry(cell, text, {row, column}));
    } else if (!cell.isNull()) {
      plain.push_back({{row, column}, cell.number().value});
    }
  }
}

StepIndex readStep(const Field& field, const Trace& trace, Index heads) {
  const auto head = field.find("head");
  const Field id = field.require("step");
  if (const auto step = trace.find(id.text(), head && !head->isNull() ? head->whole(0, heads - 1) : 0)) return *step;
  std::string known;
  for (const Step& step : trace.steps()) {
    if (step.name.head <= 0) known.append(known.empty() ? "" : ", ").append(step.name.id);
  }
  id.fail("unknown-step", {{"found", id.text()}, {"known", known}});
}

}  // namespace

int Answer::decimals() const {
  int most = 0;
  for (const Entry& entry : entries) most = std::max(most, entry.decimals);
  return most;
}

Answer readAnswer(const Field& field, const Trace& trace, Index heads) {
  Answer answer{readStep(field, trace, heads)};
  const Shape& shape = trace[answer.step].operation->shape();
  const Field values = field.require("values");
  const auto rows = values.items(limits::kWidth);
  checkCount(values, "answer-rows", std::ssize(rows), shape.rows.size);

  std::vector<Entry> typed;
  for (Index row = 0; row < shape.rows.size; ++row) {
    const Field& cells = rows[static_cast<std::size_t>(row)];
    if (!cells.isNull()) readRow(cells, row, shape.columns.size, typed, answer.entries);
  }
  countTogether(answer.entries);
  for (const Entry& entry : typed) answer.entries.push_back(entry);
  return answer;
}

}  // namespace attention::diagnosis
