#include "adjudicator/board/board.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "adjudicator/board/policy.h"

namespace flagfall {
namespace {

template <typename V>
uint64_t CountLeaves(const Position& pos, int depth) {
  if (depth == 1) return CountMoves<V>(pos);
  MoveList moves;
  GenerateMoves<V>(pos, moves);
  uint64_t leaves = 0;
  for (Move move : moves) {
    const Position next = After<V>(pos, move);
    leaves += depth == 2 ? CountMoves<V>(next) : CountLeaves<V>(next, depth - 1);
  }
  return leaves;
}

// For a move of kind kNormal in standard chess, without listing any other.
bool IsLegalPlainMove(const Position& pos, Move move) {
  const Color us = pos.turn;
  if (move.role == kNoRole || !Has(pos.Men(us, move.role), move.from)) return false;
  const Bitboard occupied = pos.Occupied();
  Bitboard targets = Attacks(move.role, us, move.from, occupied) & ~pos.Men(us);
  if (move.role == kPawn) {
    const Bitboard pushes = PawnPushes(us, Bit(move.from), ~occupied, RelativeRankMask(us, 1));
    targets = ((targets & occupied) | pushes) & ~kBackRanks;
  }
  return Has(targets, move.to) && LeavesKingSafe(pos, move.role, move.from, move.to);
}

Position WithLegalEnPassant(Position pos) {
  pos.en_passant = LegalEnPassant(pos);
  return pos;
}

}  // namespace

MoveList LegalMoves(const Position& pos) {
  MoveList moves;
  WithPolicyOf(pos, [&]<typename V>(V) { GenerateMoves<V>(pos, moves); });
  return moves;
}

[[gnu::noinline]] void FindLegalMoves(const Position& pos, MaskedMoveList& moves) {
  WithPolicyOf(pos, [&]<typename V>(V) { GenerateMoves<V>(pos, moves); });
}

[[gnu::flatten]] bool IsLegal(const Position& pos, Move move) {
  if (move.kind == MoveKind::kNormal && kStandardChess.Has(pos.variant) && !pos.IsSmallBoard()) {
    return IsLegalPlainMove(pos, move);
  }
  MaskedMoveList moves(Bit(move.from), Bit(move.to));
  FindLegalMoves(pos, moves);
  return std::ranges::find(moves, move) != moves.end();
}

[[gnu::flatten]] void Play(Position& pos, Move move) {
  WithPolicy(pos.variant, [&]<typename V>(V) { V::Apply(pos, move); });
  assert(pos.IsConsistent());
}

Position Played(Position pos, Move move) {
  Play(pos, move);
  return pos;
}

Bitboard Checkers(const Position& pos, Color color) {
  return WithPolicy(pos.variant, [&]<typename V>(V) { return V::Checkers(pos, color); });
}

Ending EndingOf(const Position& pos) {
  const Ending ending = WithPolicyOf(pos, [&]<typename V>(V) { return EndingUnder<V>(pos); });
  const WayToWin way = pos.WayOf(ending.winner);
  if (ending.IsWonBy(Opponent(pos.turn)) &&
      (way == WayToWin::kMateOrHill || way == WayToWin::kMateOrChecks)) {
    const Ending plain = EndingUnder<Standard>(pos);
    if (plain.kind == Ending::kCheckmate) return plain;
  }
  return ending;
}

Square LegalEnPassant(const Position& pos) {
  if (pos.en_passant == kNoSquare) return kNoSquare;
  MaskedMoveList moves(pos.Men(kPawn), Bit(pos.en_passant));
  FindLegalMoves(pos, moves);
  const bool legal =
      std::ranges::any_of(moves, [](Move move) { return move.kind == MoveKind::kEnPassant; });
  return legal ? pos.en_passant : kNoSquare;
}

int Occurrences(std::span<const Position> game) {
  if (game.empty()) return 0;
  const Position last = WithLegalEnPassant(game.back());
  return std::ranges::count_if(game, [&](const Position& earlier) {
    return earlier.by_color == last.by_color && WithLegalEnPassant(earlier).SameState(last);
  });
}

Position WithColorsSwapped(const Position& pos) {
  const auto flip = [&](Bitboard set) { return FlipRanks(set) >> (64 - 8 * pos.ranks); };
  Position swapped = pos;
  swapped.by_color = {flip(pos.Men(kBlack)), flip(pos.Men(kWhite))};
  for (Bitboard& men : swapped.by_role) men = flip(men);
  swapped.promoted = flip(pos.promoted);
  std::swap(swapped.pockets[kWhite], swapped.pockets[kBlack]);
  std::swap(swapped.checks_needed[kWhite], swapped.checks_needed[kBlack]);
  std::swap(swapped.castling_files[kWhite], swapped.castling_files[kBlack]);
  if (pos.en_passant != kNoSquare) swapped.en_passant = First(flip(Bit(pos.en_passant)));
  swapped.turn = Opponent(pos.turn);
  return swapped;
}

uint64_t Perft(const Position& pos, int depth) {
  if (depth <= 0) return 1;
  return WithPolicyOf(pos, [&]<typename V>(V) { return CountLeaves<V>(pos, depth); });
}

}  // namespace flagfall
