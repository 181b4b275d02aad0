// The endings of lichess.org, its known mistakes included. It never searches.
#pragma once

#include <optional>
#include <string>

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/rule_book.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// The parts, which the exact book shares.

std::optional<Ruling> LichessEndingOnTheBoard(const Position& pos);
// The ruling, if it does not depend on whether a side can still win.
std::optional<Ruling> LichessRulingWithoutTest(const Incident& incident);
// In every other case: whether Lichess's own test of that gives a draw.
bool LichessTestDraws(const Incident& incident);
// The draw that a player who cannot lose gets for offering one.
Ruling LichessClaimGranted(const Incident& incident, const std::string& reason);

// The site does not number its rules, and lets nobody make an illegal move.
inline constexpr Citation kLichessCitations[] = {
    {"Lichess: order of play", {Cause::kNextTurn}},
    {"Lichess: out of time",
     {Cause::kFlag, Cause::kFlagOpponentCannotWin, Cause::kFlagWithDrawOffer, Cause::kTimeLeft}},
    {"Lichess: checkmate", {Cause::kCheckmate}},
    {"Lichess: stalemate", {Cause::kStalemate}},
    {"Lichess: 50-move rule", {Cause::kFiftyMoves}},
    {"Lichess: repetition", {Cause::kRepetition}},
    {"Lichess: draw offers", {Cause::kAgreement, Cause::kDrawOffered}},
    {"Lichess: insufficient material", {Cause::kInsufficientMaterial}},
    {"Lichess: insufficient material claim", {Cause::kClaimOpponentCannotWin}},
    {"Lichess: resignation", {Cause::kResignation, Cause::kResignationOpponentCannotWin}},
    {"Lichess: leaving",
     {Cause::kLeaving, Cause::kLeavingOpponentCannotWin, Cause::kNotLeaversTurn}},
    {"FIDE 7.5.5", {Cause::kIllegalMove, Cause::kIllegalMoveOpponentCannotWin}},
};

}  // namespace flagfall
