// Implementations of a timeout rule as plain functions, and their comparison with a book.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "adjudicator/check/comparison.h"
#include "adjudicator/check/questions.h"

namespace flagfall {

using DrawRule = std::function<bool(const Position&, Color)>;

inline Comparison CompareRule(const DrawRule& draws, const QuestionOptions& questions,
                              RuleBook book, Baseline& baseline, bool measure_extents = false) {
  const auto subject = [&](std::span<const Question> asked) {
    std::vector<Reply> replies;
    for (const auto& [pos, side, both_sides] : asked) {
      const bool drawn = draws(pos, side) && (!both_sides || draws(pos, Opponent(side)));
      replies.push_back(drawn ? Reply::kUnwinnable : Reply::kWinnable);
    }
    return replies;
  };
  Referee referee(book);
  return Compare(GenerateQuestions(questions), subject, referee, baseline, measure_extents).value();
}

inline Comparison CompareRule(const DrawRule& draws, const QuestionOptions& questions,
                              RuleBook book = RuleBook::kFide) {
  Baseline none;
  return CompareRule(draws, questions, book, none);
}

// The names of the kinds of one type, each with a semicolon after it.
inline std::string KindsOf(const Comparison& comparison, Difference::Type type) {
  std::string names;
  for (const DifferenceKind& kind : comparison.kinds) {
    if (kind.smallest.type == type) names += kind.smallest.Name() + ";";
  }
  return names;
}

}  // namespace flagfall
