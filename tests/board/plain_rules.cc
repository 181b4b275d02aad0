#include "tests/board/plain_rules.h"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace flagfall::plain {
namespace {

bool OnBoard(int file, int rank) { return file >= 0 && file < 8 && rank >= 0 && rank < 8; }
int Ahead(Color color) { return color == kWhite ? 1 : -1; }
bool Holds(const Position& pos, Color color, Role role, int file, int rank) {
  return OnBoard(file, rank) && Has(pos.Men(color, role), SquareAt(file, rank));
}

struct Direction {
  int files, ranks;
};

std::span<const Direction> DirectionsOf(Role role, Color color) {
  static constexpr Direction kJumps[] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                         {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
  static constexpr Direction kSteps[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1},
                                         {0, 1}, {1, 0},  {0, -1}, {-1, 0}};
  switch (role) {
    case kPawn:
      return std::span(kSteps).subspan(color == kWhite ? 0 : 2, 2);
    case kKnight:
      return kJumps;
    case kBishop:
      return std::span(kSteps).first(4);
    case kRook:
      return std::span(kSteps).last(4);
    default:
      return kSteps;
  }
}

Position Moved(const Position& pos, Move move) {
  const Color us = pos.turn;
  const Color them = Opponent(us);
  const int rank = RankOf(move.from);
  Position next = pos;
  next.turn = them;
  next.en_passant = kNoSquare;
  next.move_number += us == kBlack;
  ++next.halfmove_clock;
  const Square victim =
      move.kind == MoveKind::kEnPassant ? SquareAt(FileOf(move.to), rank) : move.to;
  const bool capture = Has(pos.Men(them), victim);
  const bool pawn = move.role == kPawn || move.kind == MoveKind::kPromotion;
  if (capture || pawn) next.halfmove_clock = 0;
  next.Remove(Bit(move.from) | Bit(victim));
  if (move.kind == MoveKind::kCastling) {
    next.Put(us, kKing, SquareAt(move.to > move.from ? 6 : 2, rank));
    next.Put(us, kRook, SquareAt(move.to > move.from ? 5 : 3, rank));
  } else {
    next.Put(us, move.role, move.to);
  }
  if (pos.variant == Variant::kCrazyhouse) {
    if (move.kind == MoveKind::kDrop) --next.pockets[us][move.role];
    if (capture) ++next.pockets[us][Has(pos.promoted, victim) ? kPawn : pos.RoleAt(victim)];
    next.promoted &= ~Bit(move.from) & ~Bit(victim);
    if (Has(pos.promoted, move.from) || move.kind == MoveKind::kPromotion) {
      next.promoted |= Bit(move.to);
    }
  }
  if (pos.variant == Variant::kAtomic && capture) {
    next.Remove(Bit(move.to) | (plain::Attacks(kKing, us, move.to, 0) & ~next.Men(kPawn)));
  }
  if (pawn && std::abs(RankOf(move.to) - rank) == 2 && rank != 0 &&
      (Holds(next, them, kPawn, FileOf(move.to) - 1, RankOf(move.to)) ||
       Holds(next, them, kPawn, FileOf(move.to) + 1, RankOf(move.to)))) {
    next.en_passant = SquareAt(FileOf(move.to), rank + Ahead(us));
  }
  for (Color color : kColors) {
    for (Square rook : Squares(pos.CastlingRooks(color))) {
      if (!Has(next.Men(color, kRook), rook) || !next.Men(color, kKing) ||
          (color == us && move.role == kKing)) {
        next.castling_files[color] &= ~(1 << FileOf(rook));
      }
    }
  }
  if (pos.variant == Variant::kThreeCheck && InCheck(next, them)) --next.checks_needed[us];
  return next;
}

void AddPawnMoves(const Position& pos, Square from, std::vector<Move>& moves) {
  const Color us = pos.turn;
  const int last_rank = us == kWhite ? pos.ranks - 1 : 0;
  const auto add = [&](Square to) {
    if (RankOf(to) != last_rank) return moves.push_back({from, to, kPawn, MoveKind::kNormal});
    for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
      if (role == kKing && pos.variant != Variant::kAntichess) continue;
      moves.push_back({from, to, role, MoveKind::kPromotion});
    }
  };
  const Square one = SquareAt(FileOf(from), RankOf(from) + Ahead(us));
  if (!Has(pos.Occupied(), one)) {
    add(one);
    const int far_rank = RankOf(one) + Ahead(us);
    if (std::abs(RankOf(from) - last_rank) >= pos.ranks - 2 && RankOf(one) != last_rank &&
        far_rank != last_rank && !Has(pos.Occupied(), SquareAt(FileOf(from), far_rank))) {
      add(SquareAt(FileOf(from), far_rank));
    }
  }
  for (Square to : Squares(plain::Attacks(kPawn, us, from, 0))) {
    if (Has(pos.Men(Opponent(us)), to)) add(to);
    if (to == pos.en_passant) moves.push_back({from, to, kPawn, MoveKind::kEnPassant});
  }
}

bool MayCastle(const Position& pos, Square king, Square rook) {
  const int rank = RankOf(king);
  const Square king_to = SquareAt(rook > king ? 6 : 2, rank);
  const Square rook_to = SquareAt(rook > king ? 5 : 3, rank);
  for (int square = std::min({king, rook, king_to, rook_to});
       square <= std::max({king, rook, king_to, rook_to}); ++square) {
    if (square != king && square != rook && Has(pos.Occupied(), static_cast<Square>(square))) {
      return false;
    }
  }
  for (Square square = king; square != king_to; square = Shifted(square, king_to > king ? 1 : -1)) {
    Position passing = pos;
    passing.Remove(Bit(king) | Bit(square));
    passing.Put(pos.turn, kKing, square);
    if (InCheck(passing, pos.turn)) return false;
  }
  return !InCheck(pos, pos.turn);
}

std::vector<Move> Candidates(const Position& pos) {
  const Color us = pos.turn;
  std::vector<Move> moves;
  for (Square from : Squares(pos.Men(us))) {
    const Role role = pos.RoleAt(from);
    if (role == kPawn) {
      AddPawnMoves(pos, from, moves);
      continue;
    }
    for (Square to : Squares(plain::Attacks(role, us, from, pos.Occupied()) & ~pos.Men(us))) {
      if (FileOf(to) < pos.files && RankOf(to) < pos.ranks) {
        moves.push_back({from, to, role, MoveKind::kNormal});
      }
    }
  }
  for (Square rook : Squares(pos.CastlingRooks(us))) {
    const Square king = pos.King(us);
    if (MayCastle(pos, king, rook)) moves.push_back({king, rook, kKing, MoveKind::kCastling});
  }
  for (Role role : kPocketRoles) {
    for (Square to : Squares(pos.pockets[us][role] ? ~pos.Occupied() : 0)) {
      if (role != kPawn || RankOf(to) % 7 != 0) moves.push_back({to, to, role, MoveKind::kDrop});
    }
  }
  return moves;
}

// The moves there would be if no variant's goal had been reached.
std::vector<Step> StepsIgnoringGoals(const Position& pos) {
  const Color us = pos.turn;
  std::vector<Step> steps;
  for (Move move : Candidates(pos)) {
    const Position after = Moved(pos, move);
    if (pos.variant == Variant::kAtomic && !after.Men(us, kKing)) continue;
    if (pos.variant == Variant::kRacingKings && InCheck(after, after.turn)) continue;
    if (!InCheck(after, us)) steps.push_back({move, after});
  }
  const auto is_quiet = [&](const Step& step) {
    return step.after.Men(Opponent(us)) == pos.Men(Opponent(us));
  };
  if (pos.variant == Variant::kAntichess && !std::ranges::all_of(steps, is_quiet)) {
    std::erase_if(steps, is_quiet);
  }
  return steps;
}

bool HasReachedGoal(const Position& pos, Color color) {
  const Bitboard king = pos.Men(color, kKing);
  switch (pos.variant) {
    case Variant::kKingOfTheHill:
      return king & (Bit(kD4) | Bit(kD5) | Bit(kE4) | Bit(kE5));
    case Variant::kThreeCheck:
      return pos.checks_needed[color] == 0;
    case Variant::kAntichess:
      return !pos.Men(color);
    case Variant::kAtomic:
      return !pos.Men(Opponent(color), kKing);
    case Variant::kHorde:
      return color == kBlack && !pos.Men(kWhite);
    case Variant::kRacingKings:
      return king & kRank8;
    default:
      return false;
  }
}

Ending GoalEnding(const Position& pos) {
  const bool white = HasReachedGoal(pos, kWhite);
  const bool black = HasReachedGoal(pos, kBlack);
  if (!white && !black) return {};
  if (pos.variant == Variant::kRacingKings && white) {
    if (black) return {Ending::kVariantDraw};
    const auto equalises = [](const Step& step) { return HasReachedGoal(step.after, kBlack); };
    if (pos.turn == kBlack && std::ranges::any_of(StepsIgnoringGoals(pos), equalises)) return {};
  }
  return {Ending::kVariantWin, white && black ? Opponent(pos.turn) : white ? kWhite : kBlack};
}

}  // namespace

Bitboard Attacks(Role role, Color color, Square from, Bitboard occupied) {
  const bool slides = role == kBishop || role == kRook || role == kQueen;
  Bitboard attacks = 0;
  for (const auto& [files, ranks] : DirectionsOf(role, color)) {
    for (int file = FileOf(from) + files, rank = RankOf(from) + ranks; OnBoard(file, rank);
         file += files, rank += ranks) {
      attacks |= Bit(SquareAt(file, rank));
      if (!slides || Has(occupied, SquareAt(file, rank))) break;
    }
  }
  return attacks;
}

bool InCheck(const Position& pos, Color color) {
  const Color them = Opponent(color);
  const Bitboard king = pos.Men(color, kKing);
  if (!king || pos.variant == Variant::kAntichess) return false;
  if (pos.variant == Variant::kAtomic &&
      (!pos.Men(them, kKing) || (plain::Attacks(kKing, them, pos.King(them), 0) & king))) {
    return false;
  }
  for (Square from : Squares(pos.Men(them))) {
    if (plain::Attacks(pos.RoleAt(from), them, from, pos.Occupied()) & king) return true;
  }
  return false;
}

std::vector<Step> LegalSteps(const Position& pos) {
  return GoalEnding(pos).IsOver() ? std::vector<Step>{} : StepsIgnoringGoals(pos);
}

Ending EndingOf(const Position& pos) {
  const Ending goal = GoalEnding(pos);
  const Color last_mover = Opponent(pos.turn);
  if (goal.IsOver() && (!goal.IsWonBy(last_mover) || pos.variant == Variant::kRacingKings)) {
    return goal;
  }
  const bool immobile = StepsIgnoringGoals(pos).empty();
  if (immobile && InCheck(pos, pos.turn)) return {Ending::kCheckmate, last_mover};
  if (goal.IsOver() || !immobile) return goal;
  if (pos.variant == Variant::kAntichess) return {Ending::kVariantWin, pos.turn};
  return {Ending::kStalemate};
}

}  // namespace flagfall::plain
