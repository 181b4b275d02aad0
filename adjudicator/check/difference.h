// An answer of somebody's implementation that is not the rule book's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "adjudicator/check/referee.h"

namespace flagfall {

enum class Reply : uint8_t { kWinnable, kUnwinnable, kSkip };

struct Difference {
  enum Type : uint8_t {
    kFalseDraw,
    kMissedDraw,
    kUnprovenDraw,  // The subject says "unwinnable", and the search is undetermined.
  };
  static constexpr std::array kTypeNames = {"false draw", "missed draw", "unproven draw"};

  Type type = kFalseDraw;
  DrawCause cause = {};  // Of a missed draw.
  CheckEvidence evidence = {};

  const Question& question() const { return evidence.question; }
  Reply wrong_reply() const { return type == kMissedDraw ? Reply::kWinnable : Reply::kUnwinnable; }
  // The same type and cause, in the same variant.
  bool IsLike(const Difference& other) const;
  // "false draw (a knight against nothing)", or "missed draw (blockade)".
  std::string Name() const;
};

// Nothing if the reply is right or is "skip", or the book does not cover the variant. The budget is
// by default large for a claimed draw, and small for a claimed win.
std::optional<Difference> Examine(Referee& referee, const Question& question, Reply reply,
                                  uint64_t max_nodes = 0);

}  // namespace flagfall
