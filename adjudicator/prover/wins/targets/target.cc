#include "adjudicator/prover/wins/targets/target.h"

#include <algorithm>
#include <cstdlib>

#include "adjudicator/material/antichess_stalemate.h"
#include "adjudicator/prover/proofs/mate_test.h"
#include "adjudicator/prover/wins/guided/travel.h"

namespace flagfall {
namespace {

constexpr int kOutOfReach = 20;
// In moves: what it takes to arrange a capture.
constexpr int kCapture = 4;

// About three squares in four.
Bitboard MostSquares(Rng& rng) {
  Bitboard squares = 0;
  for (Square square : Squares(kAllSquares)) squares |= rng.Roll(4) ? Bit(square) : 0;
  return squares;
}

// The moment before a capture beside the loser's king.
std::optional<Position> FindExplosion(const Position& pos, const Reach& reach, Color winner,
                                      Rng& rng) {
  constexpr int kTries = 20;
  const Color loser = Opponent(winner);
  const Bitboard victims = pos.Men(loser) & ~pos.Men(kKing);
  const Bitboard captors = pos.Men(winner) & ~pos.Men(kKing);
  const Bitboard king_region = reach.sides[loser].may_stand[kKing];
  const Bitboard scenes = reach.sides[winner].may_attack & KingSetAttacks(king_region);
  for (int tries = 0; tries < kTries && victims && captors; ++tries) {
    const Square victim = rng.Pick(victims);
    const Bitboard its_scenes = scenes & reach.RegionsOf(pos, victim)[pos.RoleAt(victim)];
    if (!its_scenes) continue;
    const Square scene = rng.Pick(its_scenes);
    const Square king = rng.Pick(KingAttacks(scene) & king_region);
    const Square captor = rng.Pick(captors);
    const Role role = pos.RoleAt(captor);
    const Bitboard posts = reach.RegionsOf(pos, captor)[role] & ~Bit(king) &
                           Attacks(role, loser, scene, reach.never_moves | Bit(king));
    if (!posts) continue;
    Position win = {.variant = pos.variant};
    win.Put(loser, kKing, king);
    win.Put(loser, pos.RoleAt(victim), scene);
    win.Put(winner, role, rng.Pick(posts));
    return win;
  }
  return std::nullopt;
}

std::optional<Position> FindWin(const Position& pos, const Reach& reach, Color winner, Rng& rng) {
  switch (pos.WayOf(winner)) {
    case WayToWin::kMateOrExplosion:
      if (rng.Roll(2)) return FindExplosion(pos, reach, winner, rng);
      [[fallthrough]];
    case WayToWin::kMate:
    case WayToWin::kMateOrHill:
    case WayToWin::kMateOrChecks:
      return FindMateWithin(pos, reach, winner, MostSquares(rng));
    case WayToWin::kRunOutOfMoves:
      // Where the opponent may still take everything, the target is the empty board.
      if (!HasUntouchableBishop(pos, winner)) return Position{.variant = pos.variant};
      return FindStalemateByBishops(pos, winner, MostSquares(rng));
    case WayToWin::kCaptureAll:
    case WayToWin::kRace:
      break;
  }
  return std::nullopt;
}

// Antichess. Unless the opponent has a piece that goes everywhere, a pawn of his must promote
// first, or the last pieces may never be taken.
int MovesToGiveAllAway(const Position& pos, Color winner) {
  constexpr int kPerPiece = 2;
  constexpr int kPromotion = 36;
  const Color loser = Opponent(winner);
  if (pos.Men(loser) & ~pos.Men(kPawn) & ~pos.Men(kBishop)) {
    // One that is about to be taken does not count.
    const Bitboard doomed = pos.turn == winner ? pos.AttackMap(winner, pos.Occupied()) : 0;
    if (pos.Men(loser) & ~pos.Men(kPawn) & ~pos.Men(kBishop) & ~doomed) {
      return kPerPiece * Count(pos.Men(winner));
    }
  }
  int fewest = 2 * kOutOfReach;
  for (Square pawn : Squares(pos.Men(loser, kPawn))) {
    const Bitboard ahead = FileAhead(loser, Bit(pawn));
    fewest = std::min(fewest, Count(ahead) + kCapture * Count(ahead & pos.Men(kPawn)) +
                                  Count(ahead & pos.Occupied()));
  }
  return kPromotion + 2 * fewest;
}

}  // namespace

std::optional<Target> Target::Pick(const Position& pos, const Reach& reach, Color winner,
                                   Rng& rng) {
  const std::optional<Position> win = FindWin(pos, reach, winner, rng);
  if (!win) return std::nullopt;
  return Target(pos, *win, reach, winner);
}

Target::Target(const Position& pos, const Position& win, const Reach& reach, Color winner)
    : winner_(winner),
      by_stalemate_(win.WayOf(winner) == WayToWin::kRunOutOfMoves),
      walls_(by_stalemate_ ? 0 : reach.never_moves),
      white_walls_(walls_ & pos.Men(kWhite)) {
  const Color loser = Opponent(winner);
  Bitboard last = win.Men(loser);
  if (!by_stalemate_) {
    const Bitboard checkers =
        win.NonKingAttackers(win.King(loser), winner, win.Occupied() | walls_);
    last = checkers ? checkers : win.Men(winner);
  }
  // The pawns choose first, since only a pawn can fill their slots.
  for (Bitboard squares : {win.Men(kPawn), win.Occupied() & ~win.Men(kPawn)}) {
    for (Square square : Squares(squares & ~walls_)) {
      const bool is_royal = Has(win.Men(kKing), square);
      const Bitboard open = is_royal ? reach.sides[win.ColorAt(square)].may_stand[kKing] : ~walls_;
      slots_.push_back(SlotFor(win, square, open));
      slots_.back().moves_last = last && square == First(last);
      if (is_royal && win.ColorAt(square) == loser) TraceKingPaths(slots_.back());
    }
  }
}

Target::Slot Target::SlotFor(const Position& win, Square square, Bitboard open) {
  Slot slot{.color = win.ColorAt(square),
            .role = win.RoleAt(square),
            .moves_last = false,
            .piece_moves = {},
            .pawn_moves = {}};
  slot.piece_moves.fill(kOutOfReach);
  if (slot.role != kPawn) {
    Travel travel;
    travel.Measure(slot.role, Bit(square), open);
    for (Square from : Squares(travel.Region())) slot.piece_moves[from] = travel.MovesTo(Bit(from));
  }
  const int last_rank = slot.color == kWhite ? 7 : 0;
  for (Square from : Squares(kAllSquares)) {
    int moves = kOutOfReach;
    if (slot.role == kPawn) {
      const int advance = RelativeRank(slot.color, square) - RelativeRank(slot.color, from);
      const int captures = std::abs(FileOf(square) - FileOf(from));
      if (captures <= advance) moves = advance + kCapture * captures;
    } else if (slot.role != kKing) {
      moves =
          7 - RelativeRank(slot.color, from) + slot.piece_moves[SquareAt(FileOf(from), last_rank)];
    }
    slot.pawn_moves[from] = std::min(moves, kOutOfReach);
  }
  return slot;
}

void Target::TraceKingPaths(const Slot& slot) {
  for (int moves = 1; moves < kOutOfReach; ++moves) {
    for (Square from : Squares(kAllSquares)) {
      for (Square to : Squares(slot.piece_moves[from] == moves ? KingAttacks(from) : 0)) {
        if (slot.piece_moves[to] == moves - 1) king_paths_[from] = Bit(to) | king_paths_[to];
      }
    }
  }
}

int Target::Hindrances(const Position& pos, Bitboard path) const {
  int moves = Count(path & pos.Men(Opponent(winner_)));
  for (Role role : {kKnight, kBishop, kRook, kQueen}) {
    const Bitboard pieces = pos.Men(winner_, role) & ~walls_;
    if (!pieces) continue;
    const Bitboard in_the_way = path | SetAttacks(role, path, ~walls_);
    Travel travel;
    travel.Measure(role, ~in_the_way & ~walls_, ~walls_, pieces);
    for (Square square : Squares(pieces)) moves += travel.MovesTo(Bit(square));
  }
  return moves;
}

int Target::Distance(const Position& pos) const {
  if (by_stalemate_ && slots_.empty()) return MovesToGiveAllAway(pos, winner_);
  Bitboard idle = pos.Occupied() & ~walls_;
  // The target counts on the walls.
  const Bitboard fallen =
      walls_ & ~(pos.Men(kWhite) & white_walls_) & ~(pos.Men(kBlack) & ~white_walls_);
  int piece_moves = fallen ? 2 * kOutOfReach : 0;
  int pawn_moves = 0;
  int last_moves = 0;
  for (const Slot& slot : slots_) {
    // In a stalemate a king will do for a queen.
    const Bitboard stand_ins = by_stalemate_ && slot.role == kQueen ? pos.Men(kKing) : 0;
    const Bitboard able = pos.Men(slot.role) | pos.Men(kPawn) | stand_ins;
    int fewest = kOutOfReach;
    Bitboard nearest = 0;
    for (Square from : Squares(idle & pos.Men(slot.color) & able)) {
      const int moves = (Has(pos.Men(kPawn), from) ? slot.pawn_moves : slot.piece_moves)[from];
      if (moves >= fewest) continue;
      fewest = moves;
      nearest = Bit(from);
    }
    idle &= ~nearest;
    if (fewest == kOutOfReach) {
      piece_moves += 2 * kOutOfReach;
    } else if (slot.moves_last) {
      last_moves += std::abs(fewest - 1);
    } else {
      (slot.role == kPawn ? pawn_moves : piece_moves) += fewest;
    }
  }
  if (!by_stalemate_) {
    // The piece that moves last would bar the king's way, so it waits until he has arrived.
    constexpr int kLastPieceMoves = 6;
    const Bitboard path = king_paths_[pos.King(Opponent(winner_))];
    return piece_moves + pawn_moves +
           (path ? kLastPieceMoves + Count(path) + Hindrances(pos, path) : last_moves);
  }
  // What has no place in the stalemate must be given away. The pawns shut the door, and cannot go
  // back, so they had better wait for the pieces.
  piece_moves += kCapture * Count(idle & pos.Men(winner_));
  constexpr int kAllPawnMoves = 32;
  return piece_moves > 0 ? kAllPawnMoves + 2 * piece_moves + (kAllPawnMoves - pawn_moves) / 2
                         : pawn_moves + last_moves;
}

}  // namespace flagfall
