#include "adjudicator/rules/by_proof.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

// Words that fit both sides when their proofs are of one kind, or null if each needs its own.
const char* SharedReason(const Proof& proof) {
  return std::visit<const char*>(
      Cases{[](const GameOverProof&) { return nullptr; },
            [](const MaterialProof&) { return nullptr; },
            [](const CaseSplitProof&) { return nullptr; },
            [](const ForcedLinesProof&) { return "play is forced, and no line ends in a win"; },
            [](const BlockadeProof& blockade) {
              return blockade.reach.never_moves
                         ? "the position is blocked for good"
                         : "no win is possible on the squares that the pieces can still reach";
            },
            [](const ExhaustionProof&) {
              return "a search of every reachable position found no win";
            },
            [](const RelaxedSearchProof&) {
              return "a search of all that can still happen found no win";
            },
            [](const MoveLimitProof&) { return "the move limit ends the game first"; }},
      proof);
}

}  // namespace

Ruling ForfeitUnlessProven(const Incident& incident, Analysis analysis) {
  const Color opponent = incident.opponent();
  const std::string name = ColorName(opponent);
  const std::string reason = ExplainReason(analysis, opponent);
  Ruling ruling;
  switch (analysis.verdict()) {
    case Verdict::kUnwinnable:
      ruling = ForfeitDrawn(incident, absl::StrCat(name, " could never have won: ", reason));
      break;
    case Verdict::kWinnable:
      ruling = Forfeit(incident, absl::StrCat("A win was still possible: ", reason, "."));
      break;
    case Verdict::kUndetermined:
      ruling = Forfeit(
          incident, absl::StrCat("A draw needs proof that ", name,
                                 " could never have won, and that is undetermined: ", reason, "."));
      break;
  }
  ruling.AddEvidence(std::move(analysis), opponent);
  return ruling;
}

DeadPositionTest::DeadPositionTest(const Incident& incident, Analyst& analyst, Color first)
    : first_side_(first),
      first_(analyst.Analyze(incident.game.position(), incident.QueryFor(first))) {
  if (first_.verdict() != Verdict::kUnwinnable) return;
  second_ = analyst.Analyze(incident.game.position(), incident.QueryFor(Opponent(first)));
}

void DeadPositionTest::LookForAWin(const Incident& incident, Analyst& analyst) {
  if (first_.verdict() != Verdict::kUndetermined) return;
  second_ = analyst.Analyze(incident.game.position(), incident.QueryFor(Opponent(first_side_)));
}

bool DeadPositionTest::IsDead() const { return first_.proof() && second_ && second_->proof(); }

bool DeadPositionTest::IsWinnable() const {
  return first_.verdict() == Verdict::kWinnable ||
         (second_ && second_->verdict() == Verdict::kWinnable);
}

std::string DeadPositionTest::WhyDead() const {
  constexpr char kDead[] = "neither side can ever win: ";
  const bool is_one_kind = first_.proof()->index() == second_->proof()->index();
  if (const char* reason = is_one_kind ? SharedReason(*first_.proof()) : nullptr) {
    return absl::StrCat(kDead, reason);
  }
  const std::string first = ExplainReason(first_, first_side_);
  const std::string second = ExplainReason(*second_, Opponent(first_side_));
  return first == second ? kDead + first : absl::StrCat(kDead, first, "; and ", second);
}

Ruling DeadPositionTest::AddTo(Ruling ruling) && {
  const bool is_open = !IsDead() && !IsWinnable();
  // The main evidence is the side that settled the question or left it open. Of two proofs it is
  // the harder one.
  const bool second_leads =
      second_ && (IsDead() ? first_.reason() == Reason::kMaterial
                           : first_.proof() || second_->verdict() == Verdict::kWinnable);
  if (second_leads) {
    std::swap(first_, *second_);
    first_side_ = Opponent(first_side_);
  }
  // That the quick proofs found nothing is the usual answer after a move, and no news to a player.
  if (is_open && (first_.reason() != Reason::kNoProof || ruling.IsDraw())) {
    absl::StrAppend(&ruling.explanation, " Whether the position is dead is undetermined: ",
                    ExplainReason(first_, first_side_), ".");
  }
  ruling.AddEvidence(std::move(first_), first_side_);
  if (second_) ruling.AddEvidence(*std::move(second_), Opponent(first_side_));
  return ruling;
}

}  // namespace flagfall
