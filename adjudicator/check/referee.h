// The right answer to "would this side win if its opponent's flag fell?", under any rule book,
// and how somebody's answer differs from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/engine/engine.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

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

enum class Reply : uint8_t { kWinnable, kUnwinnable, kSkip };

// An answer of somebody's implementation that is not the rule book's.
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

  // Nothing if the reply is right or is "skip", or the book does not cover the variant. The budget
  // is by default large for a claimed draw, and small for a claimed win.
  std::optional<Difference> Examine(const Question& question, Reply reply, uint64_t max_nodes = 0);

 private:
  // For an "unwinnable" decision.
  DrawCause CauseOfDraw(const CheckEvidence& evidence) const;
  absl::StatusOr<CheckEvidence> DecideForSide(const Question& question, uint64_t max_nodes,
                                              Effort effort);

  RuleBook book_;
  Engine engine_;
};

// "White can win", "neither side can win", or what the book would do.
std::string StateVerdict(RuleBook book, const CheckEvidence& evidence);

}  // namespace flagfall
