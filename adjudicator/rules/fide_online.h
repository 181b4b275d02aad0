// FIDE's Online Chess Regulations, which replace the Laws' articles on how a game ends: draws by
// repetition and by fifty moves need no claim, and resigning always loses.
#pragma once

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Leaving and an illegal move count as a flag.
Ruling RuleByFideOnline(const Incident& incident, Analyst& analyst);

inline constexpr Citation kFideOnlineCitations[] = {
    {Cause::kCheckmate, "FIDE Online 5.1"},
    {Cause::kResignation, "FIDE Online 5.2"},
    {Cause::kAgreement, "FIDE Online 5.3"},
    {Cause::kDrawOffered, "FIDE Online 5.3"},
    {Cause::kRepetition, "FIDE Online 5.4.1"},
    {Cause::kStalemate, "FIDE Online 5.4.2"},
    {Cause::kDeadPosition, "FIDE Online 5.4.3"},
    {Cause::kFiftyMoves, "FIDE Online 5.4.4"},
    {Cause::kFlag, "FIDE Online 4.4"},
    {Cause::kFlagOpponentCannotWin, "FIDE Online 4.4"},
    {Cause::kLeaving, "FIDE Online 4.4"},
    {Cause::kLeavingOpponentCannotWin, "FIDE Online 4.4"},
    {Cause::kTimeLeft, "FIDE Online 4.4"},
    {Cause::kIllegalMove, "FIDE 7.5.5"},
    {Cause::kIllegalMoveOpponentCannotWin, "FIDE 7.5.5"},
    {Cause::kNextTurn, "FIDE 1.2"},
};

}  // namespace flagfall
