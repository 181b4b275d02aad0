// The right answer to "would this side win if its opponent's flag fell?", under any rule book.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/engine/engine.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

struct Question {
  Position pos;
  Color side = kWhite;
  // Could either side win? If not, the position is dead. `side` is then the one that the evidence
  // is about.
  bool both_sides = false;

  Question ForOpponent() const { return {pos, Opponent(side), both_sides}; }
};

// A question with its answer, as a report shows them under its message.
struct CheckEvidence {
  Question question;
  Verdict verdict = Verdict::kUndetermined;
  // Of the side, and in a dead position then of its opponent. Empty if the book did not search.
  std::vector<Evidence> sides = {};
  // The book's own words. Empty where the analysis says it all.
  std::string ruling = {};
  bool board_only = false;  // As for an illegal move.
};

// Why a side cannot win.
struct DrawCause {
  // In rising order of the work that it takes to see.
  enum Basis : uint8_t { kMaterial, kPosition, kSearch };

  std::string name = {};  // Such as "blockade".
  Basis basis = kMaterial;
};

// One for each thread. Move counters and repetition play no part.
class Referee {
 public:
  explicit Referee(RuleBook book) : book_(book) {}

  RuleBook book() const { return book_; }
  Engine& engine() { return engine_; }

  // Fails only for a variant that the book does not cover. Of both sides, the evidence is about one
  // that can win, or else the one whose case is the harder.
  absl::StatusOr<CheckEvidence> Decide(const Question& question, uint64_t max_nodes,
                                       Effort effort = Effort::kFull);
  // For one side, by material alone: "winnable" is no more than "the material is sufficient".
  absl::StatusOr<CheckEvidence> DecideByMaterial(const Question& question);

  // For an "unwinnable" decision.
  DrawCause CauseOfDraw(const CheckEvidence& evidence) const;

 private:
  absl::StatusOr<CheckEvidence> DecideForSide(const Question& question, uint64_t max_nodes,
                                              Effort effort);

  RuleBook book_;
  Engine engine_;
};

// "White can win", "neither side can win", or what the book would do.
std::string StateVerdict(RuleBook book, const CheckEvidence& evidence);

}  // namespace flagfall
