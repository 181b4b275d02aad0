// A winning position to head for, and how far off it is. It is a guess: nothing rests on it until
// the moves have been played.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/wins/guided/travel.h"

namespace flagfall {

class Target {
 public:
  Target(const Position& pos, const Position& win, const Reach& reach, Color winner)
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
        const Bitboard open =
            is_royal ? reach.sides[win.ColorAt(square)].may_stand[kKing] : ~walls_;
        slots_.push_back(SlotFor(win, square, open));
        slots_.back().moves_last = last && square == First(last);
        if (is_royal && win.ColorAt(square) == loser) TraceKingPaths(slots_.back());
      }
    }
  }

  // About how many moves `pos` is from the target.
  int Distance(const Position& pos) const {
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

 private:
  static constexpr int kOutOfReach = 20;
  // In moves: what it takes to arrange a capture.
  static constexpr int kCapture = 4;

  // A square of the target that some piece has to get to.
  struct Slot {
    Color color;
    Role role;
    bool moves_last;  // It gives the mate, or blocks the last pawn.
    // Moves needed, by the square of a piece in the right role, and of a pawn.
    std::array<uint8_t, 64> piece_moves;
    std::array<uint8_t, 64> pawn_moves;
  };

  static Slot SlotFor(const Position& win, Square square, Bitboard open) {
    Slot slot{.color = win.ColorAt(square),
              .role = win.RoleAt(square),
              .moves_last = false,
              .piece_moves = {},
              .pawn_moves = {}};
    slot.piece_moves.fill(kOutOfReach);
    if (slot.role != kPawn) {
      Travel travel;
      travel.Measure(slot.role, Bit(square), open);
      for (Square from : Squares(travel.Region()))
        slot.piece_moves[from] = travel.MovesTo(Bit(from));
    }
    const int last_rank = slot.color == kWhite ? 7 : 0;
    for (Square from : Squares(kAllSquares)) {
      int moves = kOutOfReach;
      if (slot.role == kPawn) {
        const int advance = RelativeRank(slot.color, square) - RelativeRank(slot.color, from);
        const int captures = std::abs(FileOf(square) - FileOf(from));
        if (captures <= advance) moves = advance + kCapture * captures;
      } else if (slot.role != kKing) {
        moves = 7 - RelativeRank(slot.color, from) +
                slot.piece_moves[SquareAt(FileOf(from), last_rank)];
      }
      slot.pawn_moves[from] = std::min(moves, kOutOfReach);
    }
    return slot;
  }

  void TraceKingPaths(const Slot& slot) {
    for (int moves = 1; moves < kOutOfReach; ++moves) {
      for (Square from : Squares(kAllSquares)) {
        for (Square to : Squares(slot.piece_moves[from] == moves ? KingAttacks(from) : 0)) {
          if (slot.piece_moves[to] == moves - 1) king_paths_[from] = Bit(to) | king_paths_[to];
        }
      }
    }
  }

  // About how many moves would clear the `path` of the loser's king, and leave it unattacked.
  int Hindrances(const Position& pos, Bitboard path) const {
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

  // Antichess. Unless the opponent has a piece that goes everywhere, a pawn of his must promote
  // first, or the last pieces may never be taken.
  static int MovesToGiveAllAway(const Position& pos, Color winner) {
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

  Color winner_;
  bool by_stalemate_;
  Bitboard walls_;
  Bitboard white_walls_;
  std::vector<Slot> slots_;
  // By the square of the loser's king: one shortest way to his slot.
  std::array<Bitboard, 64> king_paths_{};
};

}  // namespace flagfall
