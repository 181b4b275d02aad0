// The rulings that the books have in common, with their wording. What a book decides for itself,
// above all whether a side can still win, is not here.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

inline constexpr int kFiftyMovePlies = 100;

// Mate, stalemate, or a variant's own ending.
std::optional<Ruling> EndingOnTheBoard(const Position& pos);

// For books under which play always goes on for fifty moves, so that a proof under a shorter move
// limit would be false.
Incident WithFiftyMovesAtLeast(Incident incident);

// Whether it is a flag, a resignation, leaving or an illegal move.
bool IsForfeit(Event event);
// The usual outcome of those. `remark` is a further sentence, or empty.
Ruling Forfeit(const Incident& incident, const std::string& remark = "");
// The exception: "Black ran out of time, but the game is drawn because <reason>."
Ruling ForfeitDrawn(const Incident& incident, const std::string& reason);

// "The game is drawn because <reason>."
Ruling Drawn(Cause cause, const std::string& reason);
// "The game goes on: <reason>."
Ruling PlayOn(Cause cause, const std::string& reason);

// The ruling with an article other than the book's usual one for its cause.
Ruling Citing(std::string_view article, Ruling ruling);

// A draw, if `limit` plies have passed without a capture or a pawn move; 0 is no limit.
// Never in Crazyhouse.
std::optional<Ruling> DrawnByMoveCount(const Position& pos, int limit);
// FIDE 9.6.2, or the incident's own move limit.
std::optional<Ruling> DrawnBySeventyFiveMoves(const Incident& incident);
// A draw, if the position has stood on the board `times` times or more.
std::optional<Ruling> DrawnByRepetition(const GameState& game, int times);
// A draw, if the event is an offer that meets one from the opponent.
std::optional<Ruling> DrawnByAgreement(const Incident& incident);
// "Play on", after a move that ends nothing or an offer that is neither an acceptance nor a claim.
Ruling GoesOn(const Incident& incident);

}  // namespace flagfall
