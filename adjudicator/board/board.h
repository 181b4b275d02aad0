// The rules of movement in any variant, chosen at run time from the position itself.
#pragma once

#include <cstdint>
#include <span>

#include "adjudicator/board/move_sinks.h"
#include "adjudicator/board/position.h"
#include "adjudicator/board/types.h"

namespace flagfall {

// Empty once the game is over.
MoveList LegalMoves(const Position& pos);
// Adds the legal moves that the list's masks admit.
void FindLegalMoves(const Position& pos, MaskedMoveList& moves);
bool IsLegal(const Position& pos, Move move);

// `move` must be legal.
void Play(Position& pos, Move move);
[[nodiscard]] Position Played(Position pos, Move move);

// The men that give check to `color`.
Bitboard Checkers(const Position& pos, Color color);
inline bool InCheck(const Position& pos) { return Checkers(pos, pos.turn) != 0; }

// A move that both mates and meets the variant's goal counts as checkmate, as on Lichess.
Ending EndingOf(const Position& pos);

// The en passant square if the capture is legal, else kNoSquare.
Square LegalEnPassant(const Position& pos);

// How often the last position of a game has stood on the board, this time included.
int Occurrences(std::span<const Position> game);

// The same game with the colours exchanged and the board turned over. In Horde and Racing Kings,
// whose sides differ, the result is not a position of the variant.
Position WithColorsSwapped(const Position& pos);

// The number of move sequences of exactly `depth` half-moves.
uint64_t Perft(const Position& pos, int depth);

}  // namespace flagfall
