// The FIDE Laws of Chess, for play over the board, carried over to each variant's own way of
// winning. A draw for want of a win needs the prover's proof; without one the player who flagged
// loses.
#include <utility>

#include "adjudicator/notation/fen.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {
namespace {

// A FEN may come without its move number, so the pieces must bear that number out.
bool AwaitsAFirstMove(const Position& pos) {
  const Position& start = StartPosition(pos.variant);
  return pos.move_number == 1 && pos.Men(kBlack) == start.Men(kBlack) &&
         (pos.turn == kBlack || pos.Men(kWhite) == start.Men(kWhite));
}

Ruling RuleByFide(const Incident& incident, Analyst& analyst) {
  // These need no claim, so they come before whatever else has happened.
  if (auto ruling = DrawnBySeventyFiveMoves(incident)) {
    return Citing("FIDE 9.6.2", *std::move(ruling));
  }
  if (auto ruling = DrawnByRepetition(incident.game, 5)) {
    return Citing("FIDE 9.6.1", *std::move(ruling));
  }
  if (IsForfeit(incident.event)) return ForfeitUnlessProven(incident, analyst);
  if (DrawnByAgreement(incident) && AwaitsAFirstMove(incident.game.position())) {
    return Citing("FIDE 5.2.3", PlayOn(Cause::kDrawOffered,
                                       "a draw can be agreed only once both players have moved"));
  }
  return RuleOnMoveOrOffer(incident, analyst);
}

constexpr Citation kFideCitations[] = {
    {"FIDE 5.1.1", {Cause::kCheckmate}},
    {"FIDE 5.2.1", {Cause::kStalemate}},
    {"FIDE 9.3", {Cause::kFiftyMoves}},
    {"FIDE 9.2", {Cause::kRepetition}},
    {"FIDE 5.2.3", {Cause::kAgreement}},
    {"FIDE 5.2.2", {Cause::kDeadPosition}},
    {"FIDE Guidelines III.3.1", {Cause::kBothFlags}},
    {"FIDE 6.9",
     {Cause::kFlag, Cause::kLeaving, Cause::kFlagOpponentCannotWin,
      Cause::kLeavingOpponentCannotWin}},
    {"FIDE 5.1.2", {Cause::kResignation, Cause::kResignationOpponentCannotWin}},
    {"FIDE 7.5.5", {Cause::kIllegalMove, Cause::kIllegalMoveOpponentCannotWin}},
    {"FIDE 1.2", {Cause::kNextTurn}},
    {"FIDE 6.8", {Cause::kTimeLeft}},
    {"FIDE 9.1", {Cause::kDrawOffered}},
};

}  // namespace

constinit const RuleBookDescriptor kFideBook = {
    .key = "fide",
    .title = "FIDE",
    .protocol_value = 2,
    .is_exact = true,
    .covers = EveryVariant,
    .ending_on_the_board = EndingOnTheBoard,
    .rule = RuleByFide,
    .citations = kFideCitations,
};

}  // namespace flagfall
