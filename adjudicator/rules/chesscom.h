// chess.com's rule, as far as it is known second hand: only the opponent's material counts. A king
// with at most one minor piece never wins on time, even with a forced mate on the board.
#pragma once

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Leaving and an illegal move count as a flag, and resigning always loses.
Ruling RuleByChesscom(const Incident& incident, Analyst& analyst);

// What the site made of several bishops of one colour is known only from 2025 on.
bool IsChesscomRuleKnown(const Position& pos, Color winner, int year);

// The site does not number its rules.
inline constexpr Citation kChesscomCitations[] = {
    {Cause::kCheckmate, "chess.com: checkmate"},
    {Cause::kStalemate, "chess.com: stalemate"},
    {Cause::kFiftyMoves, "chess.com: 50-move rule"},
    {Cause::kRepetition, "chess.com: repetition"},
    {Cause::kAgreement, "chess.com: draw offers"},
    {Cause::kInsufficientMaterial, "chess.com: insufficient material"},
    {Cause::kFlag, "chess.com: timeout"},
    {Cause::kResignation, "chess.com: resignation"},
    {Cause::kLeaving, "chess.com: abandonment"},
    {Cause::kIllegalMove, "FIDE 7.5.5"},
    {Cause::kFlagOpponentCannotWin, "chess.com: timeout vs insufficient material"},
    {Cause::kLeavingOpponentCannotWin, "chess.com: timeout vs insufficient material"},
    {Cause::kIllegalMoveOpponentCannotWin, "FIDE 7.5.5"},
    {Cause::kNextTurn, "chess.com: order of play"},
    {Cause::kTimeLeft, "chess.com: timeout"},
    {Cause::kDrawOffered, "chess.com: draw offers"},
};

}  // namespace flagfall
