// The three questions that lichess.org asks of a position, answered as it answers them today.
//
// The known mistakes are kept, false draws among them, so nothing here may serve as a proof. For
// the same reason nothing here uses material/ or prover/.
#pragma once

#include "adjudicator/board/position.h"

namespace flagfall {

// The side not to move cannot win. Asked at a flag: the table, then the look-ahead.
bool LichessOpponentCannotWin(const Position& pos);
// The side to move cannot win: the table alone.
bool LichessMoverCannotWin(const Position& pos);
// The game is drawn at once, by material, a closed position or the tie in Racing Kings. The move
// counter and repetition are left to the caller.
bool LichessDrawnByMaterial(const Position& pos);

// Lichess looks for stalemate before the tie in Racing Kings, so a tie that leaves the side to move
// without a move counts as one. `ending` is that of `pos`.
bool LichessIsStalemate(const Position& pos, Ending ending);

// The parts, from which earlier versions of the rules can be put together.

inline Bitboard BesidesKing(const Position& pos, Color color) {
  return pos.Men(color) & ~pos.Men(kKing);
}
inline bool OnOneShade(Bitboard men) { return !(men & kLightSquares) || !(men & kDarkSquares); }
// The variant's test of `winner`, without look-ahead. In Horde that is the material table of
// horde_table.h, or a closed position.
bool LichessTableDeniesWin(const Position& pos, Color winner);
// White has no move, now or after any Black move, and is not down to one piece under attack.
bool LichessHordeIsClosed(const Position& pos);

}  // namespace flagfall
