// Which material lets the horde mate: the patterns of patterns.h, ready for look-up.
//
// Material is sufficient when both sides' men can form a pattern, by promoting pawns and leaving
// other men aside. Captures and promotions never widen what they can form, so insufficient
// material stays insufficient. Whether a pattern can be reached is the prover's question.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/material/army.h"

namespace flagfall {

// Constant time. False is a proof that no move, now or later, gives mate.
bool HordeCanMate(const Army& white, const Army& black);
bool HordeCanMate(const Position& pos);

// The evidence for "sufficient": a checkmate that these men can form, with the fewest promotions
// and then the fewest men. Nothing if the material is insufficient.
std::optional<Position> HordeMatingPattern(const Army& white, const Army& black);
// Nothing, too, unless `pos` is a Horde position and `winner` is White.
std::optional<Position> HordeMatingPattern(const Position& pos, Color winner);

}  // namespace flagfall
