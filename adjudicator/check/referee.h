// The right answer to "would this side win if its opponent's flag fell?", under any rule book.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

struct Question {
  Position pos;
  Color side = kWhite;
};

struct Decision {
  Verdict verdict = Verdict::kUndetermined;
  // The book's own words. Under FIDE's rules the analysis says it all, and this is empty.
  std::string ruling = {};
  // Under the other books it is filled in only by Referee::WithEvidence().
  Analysis analysis = {};
};

// What a report shows under its message.
struct CheckEvidence {
  Question question;
  Decision decision;
  bool board_only = false;  // As for an illegal move.
};

// One for each thread. Move counters and repetition play no part.
class Referee {
 public:
  explicit Referee(RuleBook book) : book_(book) {}

  RuleBook book() const { return book_; }
  Prover& prover() { return prover_; }

  // Fails only for a variant that the book does not cover.
  absl::StatusOr<Decision> Decide(const Question& question, uint64_t max_nodes,
                                  Effort effort = Effort::kFull);
  // The same by material alone: "winnable" here is no more than "the material is sufficient".
  absl::StatusOr<Decision> DecideByMaterial(const Question& question);

  // Adds what was really possible to the decision of a book that does not ask.
  CheckEvidence WithEvidence(const Question& question, Decision decision);
  // A name for the kind of an "unwinnable" decision, such as "blockade".
  std::string CauseOfDraw(const Question& question, const Decision& decision) const;

 private:
  RuleBook book_;
  Prover prover_;
};

// "White can win", "White cannot win", or what the book would do for White.
std::string StateVerdict(RuleBook book, Color side, Verdict verdict);

}  // namespace flagfall
