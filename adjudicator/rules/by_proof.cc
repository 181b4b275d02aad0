#include "adjudicator/rules/by_proof.h"

#include <optional>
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

// FIDE 9.2 and 9.3: the draw that an offer by the player to move amounts to, if any.
std::optional<Ruling> DrawnByClaim(const Incident& incident) {
  const Position& pos = incident.game.position();
  if (incident.event != Event::kDrawOffer || incident.player() != pos.turn) return std::nullopt;
  if (auto ruling = DrawnByRepetition(incident.game, 3)) return ruling;
  return DrawnByMoveCount(pos, kFiftyMovePlies);
}

}  // namespace

Ruling ForfeitUnlessProven(const Incident& incident, Analyst& analyst) {
  const Color opponent = incident.opponent();
  const Analysis analysis = analyst.Analyze(incident.QueryFor(opponent));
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
  ruling.RestOn(analysis, opponent);
  return ruling;
}

std::string WhyDead(const Analysis& white, const Analysis& black) {
  constexpr char kDead[] = "neither side can ever win: ";
  const bool is_one_kind = white.proof()->index() == black.proof()->index();
  if (const char* reason = is_one_kind ? SharedReason(*white.proof()) : nullptr) {
    return absl::StrCat(kDead, reason);
  }
  const std::string first = ExplainReason(white, kWhite);
  const std::string second = ExplainReason(black, kBlack);
  return first == second ? kDead + first : absl::StrCat(kDead, first, "; and ", second);
}

Ruling DeadPositionOr(Ruling otherwise, const Incident& incident, Analyst& analyst) {
  Ruling ruling = std::move(otherwise);
  const Analysis white = analyst.Analyze(incident.QueryFor(kWhite));
  std::optional<Analysis> black;
  if (white.proof()) black = analyst.Analyze(incident.QueryFor(kBlack));
  const bool is_dead = black && black->proof();
  if (is_dead) ruling = Drawn(Cause::kDeadPosition, WhyDead(white, *black));

  // The deciding side settled the question or left it open. Of two proofs it has the harder one.
  const Color side = black && (!is_dead || white.reason() == Reason::kMaterial) ? kBlack : kWhite;
  const Analysis& deciding = side == kBlack ? *black : white;
  // That the quick proofs found nothing is the usual answer after a move, and no news to a player.
  if (deciding.verdict() == Verdict::kUndetermined && deciding.reason() != Reason::kNoProof) {
    absl::StrAppend(&ruling.explanation, " Whether the position is dead is undetermined: ",
                    ExplainReason(deciding, side), ".");
  }
  ruling.RestOn(deciding, side);
  if (black) ruling.RestOn(side == kBlack ? white : *black, Opponent(side));
  return ruling;
}

Ruling RuleOnMoveOrOffer(const Incident& incident, Analyst& analyst) {
  if (auto ruling = DrawnByAgreement(incident)) return *std::move(ruling);
  if (auto ruling = DrawnByClaim(incident)) return *std::move(ruling);
  return DeadPositionOr(GoesOn(incident), incident, analyst);
}

}  // namespace flagfall
