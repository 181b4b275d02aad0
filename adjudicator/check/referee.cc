#include "adjudicator/check/referee.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/check/forces.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/lichess/horde_table.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {

absl::StatusOr<CheckEvidence> Referee::DecideForSide(const Question& question, uint64_t max_nodes,
                                                     Effort effort) {
  Inquiry inquiry(engine_, question.pos);
  if (DescriptorOf(book_).is_exact) {
    Evidence evidence = inquiry.Explain({question.side, effort, {max_nodes}}, {});
    return CheckEvidence{question, evidence.verdict, {std::move(evidence)}};
  }
  // US Chess rules by the depth of its search, so a book gets the budget that it has in a game.
  const Incident flag = {.game = GameState::At(question.pos), .by = Opponent(question.side)};
  ASSIGN_OR_RETURN(Decision decision, inquiry.Rule(book_, flag, {}));
  std::erase_if(decision.evidence,
                [&](const Evidence& each) { return each.side != question.side; });
  const bool wins = decision.ruling.winner == question.side;
  return CheckEvidence{question, wins ? Verdict::kWinnable : Verdict::kUnwinnable,
                       std::move(decision.evidence),
                       absl::StrCat(RuleBookTitle(book_), ": ", decision.ruling.explanation)};
}

absl::StatusOr<CheckEvidence> Referee::Decide(const Question& question, uint64_t max_nodes,
                                              Effort effort) {
  if (!question.both_sides) return DecideForSide(question, max_nodes, effort);
  // The side with more pieces comes first, whichever the question names.
  Question stronger = {question.pos, kWhite, true};
  const Forces forces = Forces::Of(stronger);
  if (forces.other.Size() > forces.own.Size()) stronger.side = kBlack;

  absl::StatusOr<CheckEvidence> first = DecideForSide(stronger, max_nodes, effort);
  if (!first.ok() || first->verdict == Verdict::kWinnable) return first;
  absl::StatusOr<CheckEvidence> second = DecideForSide(stronger.ForOpponent(), max_nodes, effort);
  if (!second.ok() || second->verdict != Verdict::kUnwinnable) return second;
  if (first->verdict == Verdict::kUndetermined) return first;
  if (CauseOfDraw(*second).basis > CauseOfDraw(*first).basis) std::swap(first, second);
  std::ranges::move(second->sides, std::back_inserter(first->sides));
  return first;
}

absl::StatusOr<CheckEvidence> Referee::DecideByMaterial(const Question& question) {
  ASSIGN_OR_RETURN(CheckEvidence evidence,
                   DecideForSide(question, kRulingNodes, Effort::kMaterial));
  if (evidence.verdict != Verdict::kUnwinnable ||
      CauseOfDraw(evidence).basis != DrawCause::kMaterial) {
    evidence.verdict = Verdict::kWinnable;
  }
  return evidence;
}

DrawCause Referee::CauseOfDraw(const CheckEvidence& evidence) const {
  const std::vector<Evidence>& found = evidence.sides;
  if (!found.empty() && found.front().verdict == Verdict::kUnwinnable) {
    const Reason reason = found.front().reason;
    if (reason == Reason::kMaterial) return {found.front().material_rule};
    const bool is_plain = reason == Reason::kBlockade || reason == Reason::kForcedLines;
    return {ReasonKey(reason), is_plain ? DrawCause::kPosition : DrawCause::kSearch};
  }
  if (book_ != RuleBook::kLichess) return {"material"};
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
  const Verdict verdict = evidence.verdict;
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
