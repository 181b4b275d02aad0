#include "adjudicator/rules/lichess/questions.h"

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/board/variants/racing_kings.h"
#include "adjudicator/rules/lichess/horde_table.h"

namespace flagfall {
namespace {

bool StandardTableDeniesWin(const Position& pos, Color winner) {
  const Bitboard own = BesidesKing(pos, winner);
  if (!own) return true;
  if (!Several(own) && (own & pos.Men(kKnight))) {
    return !(BesidesKing(pos, Opponent(winner)) & ~pos.Men(kQueen));
  }
  return !(own & ~pos.Men(kBishop)) && OnOneShade(pos.Men(kBishop)) &&
         !(pos.Men(kKnight) | pos.Men(kPawn));
}

bool AntichessTableDeniesWin(const Position& pos, Color winner) {
  const Bitboard pieces = pos.Occupied();
  if (pieces != pos.Men(kKnight) || Count(pieces) != 2 || Count(pos.Men(kWhite)) != 1) return false;
  return OnOneShade(pieces) == (winner != pos.turn);
}

bool StandardIsDrawn(const Position& pos) {
  const Bitboard pieces = pos.Occupied() & ~pos.Men(kKing);
  return (pieces == pos.Men(kKnight) && !Several(pieces)) ||
         (pieces == pos.Men(kBishop) && OnOneShade(pieces));
}

bool AtomicMaterialIsDrawn(const Position& pos) {
  const Bitboard pieces = pos.Occupied() & ~pos.Men(kKing);
  if (BesidesKing(pos, kWhite) && BesidesKing(pos, kBlack)) {
    return pieces == pos.Men(kBishop) && Count(pieces) == 2 && !OnOneShade(pieces);
  }
  if (pieces == pos.Men(kKnight)) return Count(pieces) <= 2;
  return !Several(pieces) && (pieces & (pos.Men(kBishop) | pos.Men(kRook)));
}

// Each pawn has a pawn directly ahead, and would have no legal move on its side's turn.
bool PawnsAreBlocked(const Position& pos) {
  return std::ranges::all_of(kColors, [&](Color color) {
    const Bitboard pawns = pos.Men(color, kPawn);
    if (Forward(color, pawns) & ~pos.Men(kPawn)) return false;
    Position on_turn = pos;
    on_turn.turn = color;
    if (color != pos.turn) on_turn.en_passant = kNoSquare;
    MaskedMoveList moves(pawns, kAllSquares);
    FindLegalMoves(on_turn, moves);
    return moves.empty();
  });
}

// Only kings, blocked pawns, and bishops of one side and shade that no enemy pawn stands on.
bool AtomicIsClosed(const Position& pos) {
  const Bitboard bishops = pos.Men(kBishop);
  if (pos.Occupied() != (pos.Men(kKing) | pos.Men(kPawn) | bishops)) return false;
  if (bishops) {
    const Color other = Opponent(pos.ColorAt(First(bishops)));
    const Bitboard shade = SameShade(First(bishops));
    if ((bishops & (pos.Men(other) | ~shade)) || (pos.Men(other, kPawn) & shade)) return false;
  }
  return PawnsAreBlocked(pos);
}

bool AntichessIsDrawn(const Position& pos) {
  if (pos.Occupied() != (pos.Men(kBishop) | pos.Men(kPawn))) return false;
  if (!pos.Men(kWhite, kBishop) || !pos.Men(kBlack, kBishop)) return false;
  const Bitboard white_shade = SameShade(First(pos.Men(kWhite, kBishop)));
  return !(pos.Men(kWhite) & ~white_shade) && !(pos.Men(kBlack) & white_shade) &&
         PawnsAreBlocked(pos);
}

// Lichess does not ask whether the pocket holds anything to drop there.
bool CheckLeavesRoomForDrop(const Position& pos) {
  const Bitboard checkers = Checkers(pos, pos.turn);
  return checkers && !Several(checkers) && Between(First(checkers), pos.King(pos.turn));
}

// The mover has a move on the board, and each one wins, stalemates, or leaves the opponent to move
// with a table that denies the win.
bool LookAheadDeniesWin(const Position& pos) {
  if (pos.variant == Variant::kCrazyhouse && CheckLeavesRoomForDrop(pos)) return false;
  bool has_move = false;
  for (Move move : LegalMoves(pos)) {
    if (move.kind == MoveKind::kDrop) continue;
    has_move = true;
    const Position next = Played(pos, move);
    const Ending ending = EndingOf(next);
    if (ending.IsWonBy(next.turn)) return false;
    if (ending.IsDecisive() || LichessIsStalemate(next, ending)) continue;
    if (!LichessMoverCannotWin(next)) return false;
  }
  return has_move;
}

}  // namespace

bool LichessIsStalemate(const Position& pos, Ending ending) {
  if (ending.kind != Ending::kVariantDraw || pos.variant != Variant::kRacingKings) {
    return ending.kind == Ending::kStalemate;
  }
  MaskedMoveList moves(kAllSquares, kAllSquares);
  RacingKings::Generate(pos, moves);
  return moves.empty();
}

bool LichessHordeIsClosed(const Position& pos) {
  const Bitboard horde = pos.Men(kWhite);
  // A capture en passant goes unseen here, as it does on Lichess.
  if (Count(horde) == 1 && pos.Attackers(First(horde), kBlack, pos.Occupied())) return false;
  if (pos.turn == kWhite) return EndingOf(pos).IsOver();
  return std::ranges::all_of(LegalMoves(pos),
                             [&](Move move) { return EndingOf(Played(pos, move)).IsOver(); });
}

bool LichessTableDeniesWin(const Position& pos, Color winner) {
  switch (pos.variant) {
    case Variant::kStandard:
    case Variant::kChess960:
    case Variant::kFromPosition:
      return StandardTableDeniesWin(pos, winner);
    case Variant::kThreeCheck:
    case Variant::kAtomic:
      return !BesidesKing(pos, winner);
    case Variant::kAntichess:
      return AntichessTableDeniesWin(pos, winner);
    case Variant::kHorde:
      return (winner == kWhite && LichessHordeLacksMaterial(pos)) || LichessHordeIsClosed(pos);
    case Variant::kKingOfTheHill:
    case Variant::kRacingKings:
    case Variant::kCrazyhouse:
      break;
  }
  return false;
}

bool LichessOpponentCannotWin(const Position& pos) {
  return LichessTableDeniesWin(pos, Opponent(pos.turn)) || LookAheadDeniesWin(pos);
}

bool LichessMoverCannotWin(const Position& pos) { return LichessTableDeniesWin(pos, pos.turn); }

bool LichessDrawnByMaterial(const Position& pos) {
  switch (pos.variant) {
    case Variant::kStandard:
    case Variant::kChess960:
    case Variant::kFromPosition:
      return StandardIsDrawn(pos);
    case Variant::kThreeCheck:
      return pos.Occupied() == pos.Men(kKing);
    case Variant::kAtomic:
      return AtomicMaterialIsDrawn(pos) || AtomicIsClosed(pos);
    case Variant::kAntichess:
      return AntichessIsDrawn(pos);
    case Variant::kHorde:
      return LichessHordeIsClosed(pos);
    case Variant::kRacingKings:
      return Several(pos.Men(kKing) & kRank8);
    case Variant::kKingOfTheHill:
    case Variant::kCrazyhouse:
      break;
  }
  return false;
}

}  // namespace flagfall
