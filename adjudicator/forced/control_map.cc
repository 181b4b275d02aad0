#include "adjudicator/forced/control_map.h"

#include <algorithm>
#include <array>

#include "adjudicator/board/board.h"

namespace flagfall {
namespace {

// By role; the last is for an empty square.
constexpr std::array kWorth = {1, 3, 3, 5, 9, 100, 0};

Bitboard EnPassantCaptors(const Position& pos, Square victim) {
  if (pos.en_passant != Shifted(victim, ForwardStep(pos.turn)) || pos.en_passant == kNoSquare) {
    return 0;
  }
  return PawnAttacks(Opponent(pos.turn), pos.en_passant) & pos.Men(pos.turn, kPawn);
}

// What the side to move gains by starting to take on `square`, or 0 if it had better not.
int GainByTaking(const Position& pos, Square square) {
  const Control control = ControlOf(pos, square, pos.turn);
  for (Role role : kRoles) {
    const Bitboard takers = control.direct & ~control.pinned & pos.Men(role);
    if (!takers) continue;
    if (role == kKing && ControlOf(pos, square, Opponent(pos.turn)).All()) return 0;
    const Square from = First(takers);
    const Square landing = Has(EnPassantCaptors(pos, square), from) ? pos.en_passant : square;
    Position next = pos;
    next.Remove(Bit(from) | Bit(square));
    next.Put(pos.turn, role, landing);
    next.turn = Opponent(pos.turn);
    next.en_passant = kNoSquare;
    return std::max(0, kWorth[pos.RoleAt(square)] - GainByTaking(next, landing));
  }
  return 0;
}

}  // namespace

Control ControlOf(const Position& pos, Square square, Color side) {
  const auto attackers = [&](Bitboard occupied) {
    return pos.Attackers(square, kWhite, occupied) | pos.Attackers(square, kBlack, occupied);
  };
  const Bitboard direct = attackers(pos.Occupied());
  Bitboard all = direct;
  // Nobody takes after a king, so nobody stands behind one.
  for (Bitboard added = direct; added; all |= added) {
    added = attackers(pos.Occupied() & (~all | pos.Men(kKing))) & ~all;
  }
  const Bitboard in_passing = EnPassantCaptors(pos, square);
  Control control{(direct | in_passing) & pos.Men(side), all & ~direct & pos.Men(side)};
  if (!control.All()) return control;
  for (Square man : Squares(control.All() & PinnedMen(pos, side))) {
    const Square landing = Has(in_passing, man) ? pos.en_passant : square;
    if (!Has(LineThrough(pos.King(side), man), landing)) control.pinned |= Bit(man);
  }
  return control;
}

Bitboard PinnedMen(const Position& pos, Color side) {
  if (!pos.traits().royal_king[side] || !pos.Men(side, kKing)) return 0;
  const Square king = pos.King(side);
  if (pos.traits().explosions && (KingAttacks(king) & pos.Men(kKing))) return 0;
  return pos.Shields(king, Opponent(side)) & pos.Men(side);
}

int ExchangeBalance(const Position& pos, Move move) {
  if (move.kind == MoveKind::kCastling) return 0;
  const Role victim = move.kind == MoveKind::kEnPassant ? kPawn : pos.RoleAt(move.to);
  const int gain = kWorth[victim] + kWorth[move.role] - kWorth[MoverOf(move)];
  return gain - GainByTaking(Played(pos, move), move.to);
}

}  // namespace flagfall
