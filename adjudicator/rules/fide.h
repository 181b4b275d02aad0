// The FIDE Laws of Chess, for play over the board, carried over to each variant's own way of
// winning. A draw for want of a win needs the prover's proof; without one the player who flagged
// loses.
#pragma once

#include <optional>

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Articles 9.2 and 9.3: the draw that an offer by the player to move amounts to, if any.
std::optional<Ruling> DrawnByClaim(const Incident& incident);
// Article 9.6.2, or the incident's own move limit.
std::optional<Ruling> DrawnBySeventyFiveMoves(const Incident& incident);

Ruling RuleByFide(const Incident& incident, Analyst& analyst);

inline constexpr Citation kFideCitations[] = {
    {Cause::kCheckmate, "FIDE 5.1.1"},
    {Cause::kStalemate, "FIDE 5.2.1"},
    {Cause::kFiftyMoves, "FIDE 9.3"},
    {Cause::kRepetition, "FIDE 9.2"},
    {Cause::kAgreement, "FIDE 5.2.3"},
    {Cause::kDeadPosition, "FIDE 5.2.2"},
    {Cause::kBothFlags, "FIDE Guidelines III.3.1"},
    {Cause::kFlag, "FIDE 6.9"},
    {Cause::kResignation, "FIDE 5.1.2"},
    {Cause::kLeaving, "FIDE 6.9"},
    {Cause::kIllegalMove, "FIDE 7.5.5"},
    {Cause::kFlagOpponentCannotWin, "FIDE 6.9"},
    {Cause::kResignationOpponentCannotWin, "FIDE 5.1.2"},
    {Cause::kLeavingOpponentCannotWin, "FIDE 6.9"},
    {Cause::kIllegalMoveOpponentCannotWin, "FIDE 7.5.5"},
    {Cause::kNextTurn, "FIDE 1.2"},
    {Cause::kTimeLeft, "FIDE 6.8"},
    {Cause::kDrawOffered, "FIDE 9.1"},
};

}  // namespace flagfall
