// How much choice each side has, counted only as far as it takes to see that there is plenty.
#pragma once

#include <array>

#include "adjudicator/board/policy.h"

namespace flagfall {

// Legal moves, with the promotions of one pawn on one square as one.
struct Choices {
  static constexpr int kFewMoves = 3;
  static constexpr int kFewReplies = 2;
  static constexpr int kFewPawnMoves = 4;

  bool IsEmpty() const { return piece_moves + pawn_moves == 0; }
  // Pawn moves run out, so a side that has no others may have more of them.
  bool IsNarrow(int few) const {
    return piece_moves + pawn_moves <= (piece_moves == 0 ? kFewPawnMoves : few);
  }

  int piece_moves = 0;
  int pawn_moves = 0;
};

// Some of the legal moves that each colour would have on its turn if not in check, found without a
// loop: the single steps of the men that cannot be pinned.
template <typename V>
std::array<Choices, 2> EvidentChoices(const Position& pos) {
  if (kIsOneOf<V, Antichess, RacingKings> || V::SuddenEnding(pos).IsOver()) return {};
  // Both colours at once, one in each half of a vector register.
  using Pair [[gnu::vector_size(16)]] = Bitboard;
  const auto sideways = [](Pair set) { return (set & ~kFileH) << 1 | (set & ~kFileA) >> 1; };
  const auto unpinned = [&](Color color) {
    if (kIsOneOf<V, Horde> && color == kWhite) return pos.Men(color);
    const Bitboard diagonals = BishopRays(pos.King(color));
    const Bitboard straights = RookRays(pos.King(color));
    const Bitboard enemies = pos.Men(Opponent(color));
    return pos.Men(color) & ~(diagonals * !!(diagonals & enemies & pos.DiagonalSliders())) &
           ~(straights * !!(straights & enemies & pos.StraightSliders()));
  };
  const Pair men = {unpinned(kWhite), unpinned(kBlack)};
  const Pair knights = men & pos.Men(kKnight);
  const Pair straight = men & pos.StraightSliders();
  const Pair two_ranks_away = sideways(knights);
  const Pair one_rank_away = sideways(men & pos.DiagonalSliders()) | straight |
                             (knights & ~(kFileH | kFileH >> 1)) << 2 |
                             (knights & ~(kFileA | kFileA << 1)) >> 2;
  const Bitboard empty = ~pos.Occupied();
  const Pair steps = empty & (sideways(straight) | one_rank_away << 8 | one_rank_away >> 8 |
                              two_ranks_away << 16 | two_ranks_away >> 16);
  const auto of = [&](Color color) {
    return Choices{Count(steps[int{color}]),
                   Count(Forward(color, men[int{color}] & pos.Men(kPawn)) & empty)};
  };
  return {of(kWhite), of(kBlack)};
}

class ChoiceCounter : public MoveSink {
 public:
  explicit ChoiceCounter(int few) : few_(few) {}

  void Add(Move /*move*/) { ++choices.piece_moves; }
  void Add(Role /*role*/, Square /*from*/, Bitboard targets) {
    choices.piece_moves += Count(targets);
  }
  void AddPawns(Bitboard targets, int /*step*/) { choices.pawn_moves += Count(targets); }
  void AddPromotions(Bitboard targets, int step, Role role) {
    if (role == kQueen) AddPawns(targets, step);
  }
  void AddDrops(Role /*role*/, Bitboard targets) { choices.piece_moves += Count(targets); }
  bool Satisfied() const { return !choices.IsNarrow(few_); }

  Choices choices;

 private:
  int few_;
};

// The choices of the side to move: exact if they are narrow, and else perhaps too few.
template <typename V>
[[gnu::flatten, gnu::noinline]] Choices CountChoices(const Position& pos, int few) {
  ChoiceCounter counter(few);
  GenerateMoves<V>(pos, counter);
  return counter.choices;
}

}  // namespace flagfall
