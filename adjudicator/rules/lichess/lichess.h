// The endings of lichess.org, its known mistakes included. It never searches.
#pragma once

#include <optional>
#include <string>

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

std::optional<Ruling> LichessEndingOnTheBoard(const Position& pos);

Ruling RuleByLichess(const Incident& incident, Analyst& analyst);

// The parts, which the exact book shares.

// The ruling, if it does not depend on whether a side can still win.
std::optional<Ruling> LichessRulingWithoutTest(const Incident& incident);
// In every other case: whether Lichess's own test of that gives a draw.
bool LichessTestDraws(const Incident& incident);
// The draw that a player who cannot lose gets for offering one.
Ruling LichessClaimGranted(const Incident& incident, const std::string& reason);

// The site does not number its rules, and lets nobody make an illegal move.
inline constexpr Citation kLichessCitations[] = {
    {Cause::kNextTurn, "Lichess: order of play"},
    {Cause::kFlag, "Lichess: out of time"},
    {Cause::kFlagOpponentCannotWin, "Lichess: out of time"},
    {Cause::kFlagWithDrawOffer, "Lichess: out of time"},
    {Cause::kTimeLeft, "Lichess: out of time"},
    {Cause::kCheckmate, "Lichess: checkmate"},
    {Cause::kStalemate, "Lichess: stalemate"},
    {Cause::kFiftyMoves, "Lichess: 50-move rule"},
    {Cause::kRepetition, "Lichess: repetition"},
    {Cause::kAgreement, "Lichess: draw offers"},
    {Cause::kDrawOffered, "Lichess: draw offers"},
    {Cause::kInsufficientMaterial, "Lichess: insufficient material"},
    {Cause::kClaimOpponentCannotWin, "Lichess: insufficient material claim"},
    {Cause::kResignation, "Lichess: resignation"},
    {Cause::kResignationOpponentCannotWin, "Lichess: resignation"},
    {Cause::kLeaving, "Lichess: leaving"},
    {Cause::kLeavingOpponentCannotWin, "Lichess: leaving"},
    {Cause::kNotLeaversTurn, "Lichess: leaving"},
    {Cause::kIllegalMove, "FIDE 7.5.5"},
    {Cause::kIllegalMoveOpponentCannotWin, "FIDE 7.5.5"},
};

}  // namespace flagfall
