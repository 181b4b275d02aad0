// The rulings that the books have in common, with their wording. What a book decides for itself,
// above all whether a side can still win, is not here.
#pragma once

#include <optional>
#include <string>

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Mate, stalemate, or a variant's own ending.
std::optional<Ruling> EndingOnTheBoard(const Position& pos);

// "Play on", if the event is a flag and the clock says otherwise.
std::optional<Ruling> FlagStillUp(const Incident& incident);

// The usual outcome of a flag, a resignation or leaving. `remark` is a further sentence, or empty.
Ruling Forfeit(const Incident& incident, const std::string& remark = "");
// The exception: "Black ran out of time, but the game is drawn because <cause>."
Ruling ForfeitDrawn(const Incident& incident, const std::string& cause);

// "The game is drawn because <cause>."
Ruling Drawn(const std::string& cause);
// "The game goes on: <cause>."
Ruling PlayOn(const std::string& cause);

// A draw, if `limit` half-moves have passed without a capture or a pawn move; 0 is no limit.
// Never in Crazyhouse.
std::optional<Ruling> DrawnByMoveCount(const Position& pos, int limit);
// A draw, if the position has stood on the board `times` times or more.
std::optional<Ruling> DrawnByRepetition(const GameState& game, int times);
// A draw, if the player's offer meets one from the opponent.
std::optional<Ruling> DrawnByAgreement(const Incident& incident);
// "Play on", after an offer that is neither an acceptance nor a claim.
Ruling OfferStands(const Incident& incident);
// "Play on", after a move that ends nothing.
Ruling NextTurn(const Position& pos);

}  // namespace flagfall
