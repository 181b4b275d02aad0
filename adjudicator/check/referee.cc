#include "adjudicator/check/referee.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/adjudicate.h"
#include "adjudicator/rules/lichess/horde_table.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {

absl::StatusOr<Decision> Referee::Decide(const Question& question, uint64_t max_nodes,
                                         Effort effort) {
  if (book_ == RuleBook::kFide) {
    Decision decision = {.analysis =
                             prover_.Analyze(question.pos, {question.side, effort, {max_nodes}})};
    decision.verdict = decision.analysis.verdict();
    return decision;
  }
  // US Chess rules by the depth of its search, so a book gets the budget that it has in a game.
  absl::StatusOr<Ruling> ruling = Adjudicate(
      book_, {.game = GameState::At(question.pos), .by = Opponent(question.side)}, prover_);
  if (!ruling.ok()) return ruling.status();
  return Decision{ruling->winner == question.side ? Verdict::kWinnable : Verdict::kUnwinnable,
                  absl::StrCat(RuleBookTitle(book_), ": ", ruling->explanation)};
}

absl::StatusOr<Decision> Referee::DecideByMaterial(const Question& question) {
  absl::StatusOr<Decision> decision = Decide(question, kRulingNodes, Effort::kMaterial);
  if (!decision.ok()) return decision;
  const auto& [pos, side] = question;
  bool lacking = decision->verdict == Verdict::kUnwinnable;
  if (book_ == RuleBook::kFide) {
    lacking = decision->analysis.reason() == Reason::kMaterial;
  } else if (book_ == RuleBook::kLichess) {
    lacking &= pos.variant == Variant::kHorde ? side == kWhite && LichessHordeLacksMaterial(pos)
                                              : LichessTableDeniesWin(pos, side);
  }
  if (!lacking) decision->verdict = Verdict::kWinnable;
  return decision;
}

CheckEvidence Referee::WithEvidence(const Question& question, Decision decision) {
  if (book_ != RuleBook::kFide) {
    decision.analysis = prover_.Analyze(question.pos, {question.side, Effort::kFull});
  }
  return {question, std::move(decision)};
}

std::string Referee::CauseOfDraw(const Question& question, const Decision& decision) const {
  const auto& [pos, side] = question;
  if (book_ == RuleBook::kFide) {
    const auto* lack = decision.analysis.proof<MaterialProof>();
    return lack ? MaterialRuleKey(lack->rule) : ReasonKey(decision.analysis.reason());
  }
  if (book_ != RuleBook::kLichess) return "material";
  if (pos.variant == Variant::kHorde && LichessHordeIsClosed(pos)) return "closed_position";
  return LichessTableDeniesWin(pos, side) ? "material" : "look_ahead";
}

std::string StateVerdict(RuleBook book, Color side, Verdict verdict) {
  const bool wins = verdict == Verdict::kWinnable;
  if (book == RuleBook::kFide) return ColorName(side) + (wins ? " can win" : " cannot win");
  return absl::StrCat(ColorName(side), wins ? " wins" : " does not win", " on time under the ",
                      RuleBookTitle(book), " rules");
}

}  // namespace flagfall
