#include "adjudicator/verifier/rules.h"

#include <algorithm>

namespace flagfall::verifier {
namespace {

// The attacks by colour, square and role when nothing is in the way.
constexpr auto kOnEmptyBoard = [] {
  std::array<std::array<std::array<Squares, 6>, 64>, 2> attacks{};
  for (Color color : kColors) {
    for (int square = 0; square < 64; ++square) {
      for (Role role : kRoles)
        attacks[color][square][role] = Attacks(color, role, Squares{1} << square, 0);
    }
  }
  return attacks;
}();

bool IsCastling(const Position& pos, Move move) { return pos.colors[pos.turn] & move.to; }

// The piece that a move takes, if any.
Squares Victim(const Position& pos, Move move) {
  const bool en_passant = (pos.roles[kPawn] & move.from) && move.to == pos.en_passant;
  return en_passant ? Ahead(Other(pos.turn), move.to) : pos.colors[Other(pos.turn)] & move.to;
}

void AddPawnMoves(const Position& pos, Squares from, Moves& moves) {
  const Color us = pos.turn;
  Squares targets = Ahead(us, from) & ~pos.Occupied();
  // Only the horde has pawns on its first rank.
  if (from & (Rank(us, 0) | Rank(us, 1))) targets |= Ahead(us, targets) & ~pos.Occupied();
  targets |= Steps(us, kPawn, from) & (pos.colors[Other(us)] | pos.en_passant);
  for (Squares to : Each{targets & ~Rank(us, 7)}) moves.push_back({from, to, kPawn});
  for (Squares to : Each{targets & Rank(us, 7)}) {
    for (Role role : Promotions(pos.variant)) moves.push_back({from, to, role});
  }
}

Moves SafeMoves(const Position& pos) {
  Moves safe, captures;
  for (Move move : CandidateMoves(pos)) {
    if (!IsSafe(pos, move, Play(pos, move))) continue;
    safe.push_back(move);
    if (Victim(pos, move)) captures.push_back(move);
  }
  return pos.variant == Variant::kAntichess && !captures.empty() ? captures : safe;
}

enum class Result : uint8_t { kOpen, kWhiteWins, kBlackWins, kDraw };
Result WinFor(Color color) { return color == kWhite ? Result::kWhiteWins : Result::kBlackWins; }

// Black, who started second, has one move in which to draw level.
Result ResultOfRace(const Position& pos) {
  const Squares goal = Rank(kWhite, 7);
  if (pos.King(kBlack) & goal) return pos.King(kWhite) & goal ? Result::kDraw : Result::kBlackWins;
  if (!(pos.King(kWhite) & goal)) return Result::kOpen;
  const auto draws_level = [&](Move move) { return move.role == kKing && (move.to & goal); };
  const bool may_follow = pos.turn == kBlack && std::ranges::any_of(SafeMoves(pos), draws_level);
  return may_follow ? Result::kOpen : Result::kWhiteWins;
}

// The endings that come before mate and stalemate. A composed position may meet the goal of both
// sides, and the first one asked about has then won.
Result VariantResult(const Position& pos) {
  const auto first_who = [](Color first, const auto& wins) {
    return wins(first) ? WinFor(first) : wins(Other(first)) ? WinFor(Other(first)) : Result::kOpen;
  };
  switch (pos.variant) {
    case Variant::kKingOfTheHill:
      return first_who(Other(pos.turn), [&](Color color) { return pos.King(color) & kHill; });
    case Variant::kThreeCheck:
      return first_who(Other(pos.turn), [&](Color color) { return !pos.checks_to_give[color]; });
    case Variant::kAntichess:
      return first_who(pos.turn, [&](Color color) { return !pos.colors[color]; });
    case Variant::kAtomic:
      return first_who(pos.turn, [&](Color color) { return !pos.King(Other(color)); });
    case Variant::kHorde:
      return pos.colors[kWhite] ? Result::kOpen : Result::kBlackWins;
    case Variant::kRacingKings:
      return ResultOfRace(pos);
    case Variant::kStandard:
    case Variant::kCrazyhouse:
      break;
  }
  return Result::kOpen;
}

}  // namespace

Castling CastlingOf(Squares king, Squares rook) {
  const Squares king_to = At(rook > king ? 6 : 2, RankOf(king));
  const Squares rook_to = At(rook > king ? 5 : 3, RankOf(king));
  const Squares path = Between(king, king_to) | king_to | Between(rook, rook_to) | rook_to;
  return {king_to, rook_to, path & ~king & ~rook};
}

std::span<const Role> Promotions(Variant variant) {
  return std::span(kRoles).subspan(1, variant == Variant::kAntichess ? 5 : 4);
}

Squares Checkers(const Position& pos, Color color, Squares occupied) {
  const Squares king = pos.King(color);
  if (!king) return 0;
  const auto& aiming_at_king = kOnEmptyBoard[color][std::countr_zero(king)];
  // In Atomic, to take one of two touching kings would blow up both, which is not allowed.
  if (pos.variant == Variant::kAtomic && (aiming_at_king[kKing] & pos.King(Other(color)))) return 0;
  Squares checkers = 0;
  for (Role role : kRoles) {
    const Squares enemies = pos.Pieces(Other(color), role) & aiming_at_king[role];
    if (enemies) checkers |= enemies & Attacks(color, role, king, occupied);
  }
  return checkers;
}

Moves CandidateMoves(const Position& pos, Squares movers) {
  const Color us = pos.turn;
  Moves moves;
  for (Squares from : Each{movers & pos.Pieces(us, kPawn)}) AddPawnMoves(pos, from, moves);
  for (Squares from : Each{movers & pos.colors[us] & ~pos.roles[kPawn]}) {
    const Role role = pos.RoleOn(from);
    for (Squares to : Each{Attacks(us, role, from, pos.Occupied()) & ~pos.colors[us]}) {
      moves.push_back({from, to, role});
    }
  }
  for (Squares rook : Each{movers & pos.King(us) ? pos.castling & pos.colors[us] : 0}) {
    if (CastlingOf(pos.King(us), rook).path & pos.Occupied()) continue;
    moves.push_back({pos.King(us), rook, kKing});
  }
  for (Role role : std::span(kRoles).first(5)) {
    if (pos.pockets[us][role] == 0) continue;
    for (Squares to : Each{~pos.Occupied() & (role == kPawn ? ~kEndRanks : kEverywhere)}) {
      moves.push_back({0, to, role});
    }
  }
  return moves;
}

Position Play(const Position& pos, Move move) {
  const Color us = pos.turn;
  const Squares victim = Victim(pos, move);
  const bool by_pawn = pos.roles[kPawn] & move.from;
  Position next = pos;
  next.turn = Other(us);
  next.en_passant = 0;
  next.Remove(move.from | move.to | victim);
  if (IsCastling(pos, move)) {
    const Castling castling = CastlingOf(move.from, move.to);
    next.Put(us, kKing, castling.king_to);
    next.Put(us, kRook, castling.rook_to);
  } else {
    next.Put(us, move.role, move.to);
  }
  // The horde's double step from its first rank cannot be answered en passant.
  if (by_pawn && (move.from & Rank(us, 1)) && (move.to & Rank(us, 3))) {
    next.en_passant = Ahead(us, move.from) & Steps(Other(us), kPawn, pos.Pieces(Other(us), kPawn));
  }
  if (pos.variant == Variant::kAtomic && victim) {
    next.Remove(move.to | (Around(move.to) & ~next.roles[kPawn]));
    if (!next.King(next.turn)) next.castling &= next.colors[us];
  }
  if (pos.variant == Variant::kCrazyhouse) {
    if (!move.from) --next.pockets[us][move.role];
    // A king can seem to be open to capture in an abstract state or a partial placement.
    if (victim & ~pos.roles[kKing]) {
      ++next.pockets[us][pos.promoted & victim ? kPawn : pos.RoleOn(victim)];
    }
    if ((by_pawn && move.role != kPawn) || (pos.promoted & move.from)) next.promoted |= move.to;
  }
  if (pos.variant == Variant::kThreeCheck && InCheck(next, next.turn)) --next.checks_to_give[us];
  if (move.role == kKing) next.castling &= ~next.colors[us];
  return next;
}

bool ResetsClock(const Position& pos, Move move) {
  return (pos.roles[kPawn] & move.from) || Victim(pos, move);
}

bool IsSafe(const Position& pos, Move move, const Position& next) {
  const Color us = pos.turn;
  if (IsCastling(pos, move)) {
    for (Squares square : Each{move.from | Between(move.from, next.King(us))}) {
      Position passing = pos;
      passing.Remove(move.from | square);
      passing.Put(us, kKing, square);
      if (InCheck(passing, us)) return false;
    }
  }
  if (pos.variant == Variant::kAtomic) {
    if (!next.King(us)) return false;
    if (pos.King(Other(us)) && !next.King(Other(us))) return true;
  }
  if (pos.variant == Variant::kRacingKings && InCheck(next, Other(us))) return false;
  return !InCheck(next, us);
}

Moves LegalMoves(const Position& pos) {
  return VariantResult(pos) == Result::kOpen ? SafeMoves(pos) : Moves();
}

bool HasWon(const Position& pos, Color color) {
  if (const Result result = VariantResult(pos); result != Result::kOpen) {
    return result == WinFor(color);
  }
  if (pos.variant == Variant::kAntichess) return pos.turn == color && CandidateMoves(pos).empty();
  return pos.turn != color && InCheck(pos, pos.turn) && SafeMoves(pos).empty();
}

}  // namespace flagfall::verifier
