// FIDE's Online Chess Regulations, which replace the Laws' articles on how a game ends: draws by
// repetition and by fifty moves need no claim, and resigning always loses.
#include <utility>

#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {
namespace {

// Leaving and an illegal move count as a flag.
Ruling RuleByFideOnline(const Incident& incident, Analyst& analyst) {
  const Position& pos = incident.game.position();
  if (auto ruling = DrawnByMoveCount(pos, kFiftyMovePlies)) return *std::move(ruling);
  if (auto ruling = DrawnByRepetition(incident.game, 3)) return *std::move(ruling);
  const Incident asked = WithFiftyMovesAtLeast(incident);
  if (!IsForfeit(asked.event)) return RuleOnMoveOrOffer(asked, analyst);
  // A dead position has ended the game before anybody can resign it.
  if (asked.event == Event::kResign) return DeadPositionOr(Forfeit(asked), asked, analyst);
  return ForfeitUnlessProven(asked, analyst);
}

constexpr Citation kFideOnlineCitations[] = {
    {"FIDE Online 5.1", {Cause::kCheckmate}},
    {"FIDE Online 5.2", {Cause::kResignation}},
    {"FIDE Online 5.3", {Cause::kAgreement, Cause::kDrawOffered}},
    {"FIDE Online 5.4.1", {Cause::kRepetition}},
    {"FIDE Online 5.4.2", {Cause::kStalemate}},
    {"FIDE Online 5.4.3", {Cause::kDeadPosition}},
    {"FIDE Online 5.4.4", {Cause::kFiftyMoves}},
    {"FIDE Online 4.4",
     {Cause::kFlag, Cause::kFlagOpponentCannotWin, Cause::kLeaving,
      Cause::kLeavingOpponentCannotWin, Cause::kTimeLeft}},
    {"FIDE 7.5.5", {Cause::kIllegalMove, Cause::kIllegalMoveOpponentCannotWin}},
    {"FIDE 1.2", {Cause::kNextTurn}},
};

}  // namespace

constinit const RuleBookDescriptor kFideOnlineBook = {
    .key = "fide-online",
    .title = "FIDE online",
    .protocol_value = 6,
    .is_exact = true,
    .covers = EveryVariant,
    .ending_on_the_board = EndingOnTheBoard,
    .rule = RuleByFideOnline,
    .citations = kFideOnlineCitations,
};

}  // namespace flagfall
