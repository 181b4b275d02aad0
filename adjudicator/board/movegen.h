// The parts from which each variant puts its move generator together. `V` is the variant's policy.
#pragma once

#include "adjudicator/board/attacks.h"
#include "adjudicator/board/move_sinks.h"
#include "adjudicator/board/position.h"

namespace flagfall {

template <typename V, typename Sink>
inline void EmitPawnMoves(const Position& pos, Bitboard pawns, Bitboard targets, Sink& sink) {
  const Color us = pos.turn;
  const int step = ForwardStep(us);
  const Bitboard empty = ~pos.Occupied();
  const Bitboard victims = pos.Men(Opponent(us)) & targets;
  const Bitboard ahead = Forward(us, pawns);
  const Bitboard pushes = ahead & empty & targets;
  const Bitboard east = East(ahead) & victims;
  const Bitboard west = West(ahead) & victims;
  const Bitboard last_rank = V::PromotionRank(pos);
  const Bitboard half_way = ahead & empty & Forward(us, V::DoubleStepRanks(pos));
  sink.AddPawns(pushes & ~last_rank, step);
  sink.AddPawns(Forward(us, half_way) & empty & targets & ~last_rank, 2 * step);
  sink.AddPawns(east & ~last_rank, step + 1);
  sink.AddPawns(west & ~last_rank, step - 1);
  if ((pushes | east | west) & last_rank) {
    for (Role role : V::kPromotions) {
      sink.AddPromotions(pushes & last_rank, step, role);
      sink.AddPromotions(east & last_rank, step + 1, role);
      sink.AddPromotions(west & last_rank, step - 1, role);
    }
  }
}

// Moves of `movers`, kings aside, onto `targets`, with no regard for checks.
template <typename V, typename Sink>
inline void EmitMoves(const Position& pos, Bitboard movers, Bitboard targets, Sink& sink) {
  const Bitboard occupied = pos.Occupied();
  if (const Bitboard pawns = movers & pos.Men(kPawn)) EmitPawnMoves<V>(pos, pawns, targets, sink);
  if (sink.Satisfied()) return;
  for (Square from : Squares(movers & pos.Men(kKnight))) {
    sink.Add(kKnight, from, KnightAttacks(from) & targets);
  }
  for (Square from : Squares(movers & pos.Men(kBishop))) {
    sink.Add(kBishop, from, BishopAttacks(from, occupied) & targets);
  }
  for (Square from : Squares(movers & pos.Men(kRook))) {
    sink.Add(kRook, from, RookAttacks(from, occupied) & targets);
  }
  for (Square from : Squares(movers & pos.Men(kQueen))) {
    sink.Add(kQueen, from, QueenAttacks(from, occupied) & targets);
  }
}

// What the enemy does to the king of the side to move.
struct KingThreats {
  Bitboard checkers = 0;
  Bitboard pinned = 0;
  Bitboard remedies = kAllSquares;  // Where another man must land to answer the check.
};

inline KingThreats ThreatsTo(const Position& pos, Square king) {
  const Color them = Opponent(pos.turn);
  KingThreats threats;
  threats.checkers = pos.Men(them) & ((PawnAttacks(pos.turn, king) & pos.Men(kPawn)) |
                                      (KnightAttacks(king) & pos.Men(kKnight)));
  for (Square sniper : Squares(pos.Snipers(king, them))) {
    const Bitboard between = Between(king, sniper) & pos.Occupied();
    if (!between) threats.checkers |= Bit(sniper);
    if (!Several(between)) threats.pinned |= between;
  }
  if (threats.checkers) {
    threats.remedies =
        Several(threats.checkers) ? 0 : threats.checkers | Between(king, First(threats.checkers));
  }
  return threats;
}

// As EmitMoves, but only those that leave the king safe.
template <typename V, typename Sink>
inline void EmitSafeMoves(const Position& pos, Square king, const KingThreats& threats,
                          Bitboard targets, Sink& sink) {
  const Bitboard movers = pos.Men(pos.turn) & sink.from_mask;
  targets &= threats.remedies;
  if (!targets) return;
  // The free men together, then each pinned man along its line.
  Bitboard group = movers & ~threats.pinned;
  Bitboard allowed = targets;
  for (Bitboard pinned = movers & threats.pinned;; pinned &= pinned - 1) {
    EmitMoves<V>(pos, group, allowed, sink);
    if (!pinned) return;
    group = Bit(First(pinned));
    allowed = targets & LineThrough(king, First(pinned));
  }
}

// For a move of standard chess that its piece can make, other than castling and en passant.
inline bool LeavesKingSafe(const Position& pos, Role role, Square from, Square to) {
  const Square king = role == kKing ? to : pos.King(pos.turn);
  const Bitboard occupied = (pos.Occupied() ^ Bit(from)) | Bit(to);
  return !(pos.Attackers(king, Opponent(pos.turn), occupied) & ~Bit(to));
}

inline Square EnPassantVictim(Move move) { return SquareAt(FileOf(move.to), RankOf(move.from)); }

template <typename Sink, typename IsLegal>
inline void EmitEnPassant(const Position& pos, Sink& sink, IsLegal is_legal) {
  if (pos.en_passant == kNoSquare || !Has(sink.to_mask, pos.en_passant)) return;
  const Bitboard captors = PawnAttacks(Opponent(pos.turn), pos.en_passant);
  for (Square from : Squares(captors & pos.Men(pos.turn, kPawn) & sink.from_mask)) {
    const Move move{from, pos.en_passant, kPawn, MoveKind::kEnPassant};
    if (is_legal(move)) sink.Add(move);
  }
}

struct CastlingSquares {
  Square king, rook;
};

// Where the two men end up, wherever they began.
inline CastlingSquares CastlingTargets(Square king, Square rook) {
  const int rank = RankOf(king);
  if (rook > king) return {SquareAt(6, rank), SquareAt(5, rank)};
  return {SquareAt(2, rank), SquareAt(3, rank)};
}

// `sheltered` are squares that count as unattacked whatever aims at them.
template <typename Sink>
inline void EmitCastling(const Position& pos, Square king, Bitboard sheltered, Sink& sink) {
  const Color them = Opponent(pos.turn);
  for (Square rook : Squares(pos.CastlingRooks(pos.turn) & sink.to_mask)) {
    const CastlingSquares to = CastlingTargets(king, rook);
    const Bitboard others = pos.Occupied() ^ Bit(king) ^ Bit(rook);
    const Bitboard crossed = Between(king, to.king);
    if (others & (crossed | Between(rook, to.rook) | Bit(to.king) | Bit(to.rook))) continue;
    bool safe = Has(sheltered, to.king) || !pos.Attackers(to.king, them, others | Bit(to.rook));
    for (Square square : Squares((crossed | Bit(king)) & ~sheltered)) {
      safe = safe && !pos.Attackers(square, them, others | Bit(rook));
    }
    if (safe) sink.Add(Move{king, rook, kKing, MoveKind::kCastling});
  }
}

// The legal board moves of a side that has a king to keep out of check. Returns the squares on
// which a man would leave that king safe.
template <typename V, typename Sink>
inline Bitboard EmitOrthodoxMoves(const Position& pos, Sink& sink) {
  const Color us = pos.turn;
  const Color them = Opponent(us);
  const Square king = pos.King(us);
  const KingThreats threats = ThreatsTo(pos, king);
  const Bitboard targets = ~pos.Men(us) & sink.to_mask & V::Playable(pos);
  // A check that cannot be blocked leaves the other men nothing to do, unless one attacks the
  // checker.
  const bool only_king_helps = threats.remedies == threats.checkers &&
                               !pos.NonKingAttackers(First(threats.checkers), us, pos.Occupied());
  if (!only_king_helps) EmitSafeMoves<V>(pos, king, threats, targets, sink);
  if (sink.Satisfied()) return threats.remedies;
  if (Has(sink.from_mask, king)) {
    if (const Bitboard steps = KingAttacks(king) & targets) {
      sink.Add(kKing, king, steps & ~pos.AttackMap(them, pos.Occupied() ^ Bit(king)));
    }
    if (pos.castling_files[us]) EmitCastling(pos, king, 0, sink);
  }
  EmitEnPassant(pos, sink, [&](Move move) {
    const Bitboard changed = Bit(move.from) | Bit(move.to) | Bit(EnPassantVictim(move));
    return !pos.NonKingAttackers(king, them, pos.Occupied() ^ changed);
  });
  return threats.remedies;
}

}  // namespace flagfall
