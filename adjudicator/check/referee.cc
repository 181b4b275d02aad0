#include "adjudicator/check/referee.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/check/forces.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/adjudicate.h"
#include "adjudicator/rules/lichess/horde_table.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {

absl::StatusOr<CheckEvidence> Referee::DecideForSide(const Question& question, uint64_t max_nodes,
                                                     Effort effort) {
  if (DescriptorOf(book_).is_exact) {
    Analysis analysis = prover_.Analyze(question.pos, {question.side, effort, {max_nodes}});
    const Verdict verdict = analysis.verdict();
    // FIDE's rule is the truth itself. Another exact book has a ruling of its own for a search that
    // fails, but only for one as thorough as in a game.
    const bool has_fallback =
        book_ != RuleBook::kFide && effort == Effort::kFull && max_nodes >= kRulingNodes;
    if (verdict != Verdict::kUndetermined || !has_fallback) {
      return CheckEvidence{question, {.verdict = verdict, .analysis = std::move(analysis)}};
    }
  }
  // US Chess rules by the depth of its search, so a book gets the budget that it has in a game.
  const absl::StatusOr<Ruling> ruling = Adjudicate(
      book_, {.game = GameState::At(question.pos), .by = Opponent(question.side)}, prover_);
  if (!ruling.ok()) return ruling.status();
  Decision decision = {ruling->winner == question.side ? Verdict::kWinnable : Verdict::kUnwinnable,
                       absl::StrCat(RuleBookTitle(book_), ": ", ruling->explanation)};
  const std::optional<Analysis>& analysis =
      ruling->analyzed == question.side ? ruling->analysis : ruling->other_analysis;
  if (analysis) decision.analysis = *analysis;
  return CheckEvidence{question, std::move(decision)};
}

absl::StatusOr<CheckEvidence> Referee::Decide(const Question& question, uint64_t max_nodes,
                                              Effort effort) {
  if (!question.both_sides) return DecideForSide(question, max_nodes, effort);
  // The side with more pieces comes first, whichever the question names.
  Question stronger = {question.pos, kWhite, true};
  const Forces forces = Forces::Of(stronger);
  if (forces.other.Size() > forces.own.Size()) stronger.side = kBlack;

  absl::StatusOr<CheckEvidence> first = DecideForSide(stronger, max_nodes, effort);
  if (!first.ok() || first->decision.verdict == Verdict::kWinnable) return first;
  absl::StatusOr<CheckEvidence> second = DecideForSide(stronger.ForOpponent(), max_nodes, effort);
  if (!second.ok() || second->decision.verdict != Verdict::kUnwinnable) return second;
  if (first->decision.verdict == Verdict::kUndetermined) return first;
  if (CauseOfDraw(*second).basis > CauseOfDraw(*first).basis) std::swap(first, second);
  first->decision.opponents_analysis = std::move(second->decision.analysis);
  return first;
}

absl::StatusOr<CheckEvidence> Referee::DecideByMaterial(const Question& question) {
  absl::StatusOr<CheckEvidence> evidence = DecideForSide(question, kRulingNodes, Effort::kMaterial);
  if (!evidence.ok()) return evidence;
  Verdict& verdict = evidence->decision.verdict;
  if (verdict != Verdict::kUnwinnable || CauseOfDraw(*evidence).basis != DrawCause::kMaterial) {
    verdict = Verdict::kWinnable;
  }
  return evidence;
}

CheckEvidence Referee::WithEvidence(CheckEvidence evidence) {
  Decision& decision = evidence.decision;
  if (decision.ruling.empty()) return evidence;
  const Question& question = evidence.question;
  decision.analysis = prover_.Analyze(question.pos, {question.side, Effort::kFull});
  if (decision.opponents_analysis) {
    decision.opponents_analysis =
        prover_.Analyze(question.pos, {Opponent(question.side), Effort::kFull});
  }
  return evidence;
}

DrawCause Referee::CauseOfDraw(const CheckEvidence& evidence) const {
  const Analysis& analysis = evidence.decision.analysis;
  if (const auto* lack = analysis.proof<MaterialProof>()) return {MaterialRuleKey(lack->rule)};
  if (analysis.proof()) {
    const Reason reason = analysis.reason();
    const bool is_plain = reason == Reason::kBlockade || reason == Reason::kForcedLines;
    return {ReasonKey(reason), is_plain ? DrawCause::kPosition : DrawCause::kSearch};
  }
  if (book_ != RuleBook::kLichess && book_ != RuleBook::kLichessExact) return {"material"};
  const Position& pos = evidence.question.pos;
  const Color side = evidence.question.side;
  if (!pos.traits().HasHorde()) {
    if (LichessTableDeniesWin(pos, side)) return {"material"};
  } else if (pos.traits().IsHorde(side) && LichessHordeLacksMaterial(pos)) {
    return {"material"};
  } else if (LichessHordeIsClosed(pos)) {
    return {"closed_position", DrawCause::kPosition};
  }
  return {"look_ahead", DrawCause::kPosition};
}

std::string StateVerdict(RuleBook book, const CheckEvidence& evidence) {
  const std::string side = ColorName(evidence.question.side);
  const Verdict verdict = evidence.decision.verdict;
  if (verdict == Verdict::kUndetermined) return "whether " + side + " can win is undetermined";
  const bool wins = verdict == Verdict::kWinnable;
  const bool is_dead = !wins && evidence.question.both_sides;
  if (book == RuleBook::kFide) {
    return is_dead ? "neither side can win" : side + (wins ? " can win" : " cannot win");
  }
  return absl::StrCat(is_dead ? "neither side wins" : side + (wins ? " wins" : " does not win"),
                      " on time under the ", RuleBookTitle(book), " rules");
}

}  // namespace flagfall
