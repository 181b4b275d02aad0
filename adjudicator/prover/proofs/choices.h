// How much choice each side has, counted only as far as it takes to see that there is plenty.
#pragma once

#include <array>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"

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

template <typename V>
Bitboard SurelyUnpinned(const Position& pos, Color color) {
  if (!V::kTraits.royal_king[color]) return pos.Men(color);
  const Bitboard diagonals = BishopRays(pos.King(color));
  const Bitboard straights = RookRays(pos.King(color));
  const Bitboard enemies = pos.Men(Opponent(color));
  return pos.Men(color) & ~(diagonals * !!(diagonals & enemies & pos.DiagonalSliders())) &
         ~(straights * !!(straights & enemies & pos.StraightSliders()));
}

// A rook or queen with room to move.
template <typename V>
bool HasMajorAtLarge(const Position& pos, Color color) {
  const Bitboard majors = SurelyUnpinned<V>(pos, color) & pos.StraightSliders();
  return Several(StraightSteps(majors) & ~pos.Occupied());
}

// True only if the king of the side to move has a step to an empty square.
template <typename V>
bool CanKingStep(const Position& pos) {
  if (!V::kTraits.royal_king[pos.turn] || !V::kTraits.checks || V::SuddenEnding(pos).IsOver()) {
    return false;
  }
  const Color them = Opponent(pos.turn);
  const Square king = pos.King(pos.turn);
  const Bitboard occupied = pos.Occupied() ^ Bit(king);
  const Bitboard steps = KingAttacks(king) & ~occupied &
                         ~PawnSetAttacks(them, pos.Men(them, kPawn)) &
                         ~KingSetAttacks(pos.Men(them, kKing));
  for (Square step : Squares(steps)) {
    if (!pos.NonKingAttackers(step, them, occupied)) return true;
  }
  return false;
}

// Some of the legal moves that each colour would have on its turn if not in check, found without a
// loop: the single steps of the men that cannot be pinned.
template <typename V>
std::array<Choices, 2> EvidentChoices(const Position& pos) {
  if (kIsOneOf<V, Antichess, RacingKings> || V::SuddenEnding(pos).IsOver()) return {};
  const BitboardPair men = {SurelyUnpinned<V>(pos, kWhite), SurelyUnpinned<V>(pos, kBlack)};
  const BitboardPair knights = men & pos.Men(kKnight);
  const BitboardPair straight = men & pos.StraightSliders();
  const BitboardPair two_ranks_away = Sideways(knights);
  const BitboardPair one_rank_away = Sideways(men & pos.DiagonalSliders()) | straight |
                                     (knights & ~(kFileH | kFileH >> 1)) << 2 |
                                     (knights & ~(kFileA | kFileA << 1)) >> 2;
  const Bitboard empty = ~pos.Occupied();
  const BitboardPair steps = empty & (Sideways(straight) | one_rank_away << 8 | one_rank_away >> 8 |
                                      two_ranks_away << 16 | two_ranks_away >> 16);
  const auto of = [&](Color color) {
    return Choices{Count(steps[int{color}]),
                   Count(Forward(color, men[int{color}] & pos.Men(kPawn)) & empty)};
  };
  return {of(kWhite), of(kBlack)};
}

class ChoiceCounter : public MoveSink {
 public:
  ChoiceCounter(int few, Bitboard movers) : from_mask(movers), few_(few) {}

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

  const Bitboard from_mask;
  Choices choices;

 private:
  int few_;
};

// The choices of the side to move: exact if they are narrow, and else perhaps too few.
template <typename V>
[[gnu::flatten, gnu::noinline]] Choices CountChoices(const Position& pos, int few,
                                                     Bitboard movers = kAllSquares) {
  ChoiceCounter counter(few, movers);
  GenerateMoves<V>(pos, counter);
  return counter.choices;
}

// The same for `color` on its turn, if it is not in check. `evident` are some of its choices, and
// none is the king's.
template <typename V>
[[gnu::noinline, gnu::flatten]] Choices ChoicesBeyond(Choices evident, const Position& pos,
                                                      Color color, int few) {
  const auto count = [&](Bitboard movers) {
    return CountChoices<V>(color == pos.turn ? pos : AfterPassing(pos), few, movers);
  };
  if (!V::kTraits.royal_king[color] || !V::kTraits.checks || V::SuddenEnding(pos).IsOver()) {
    return count(kAllSquares);
  }
  const Color enemy = Opponent(color);
  const Bitboard king = pos.Men(color, kKing);
  const Bitboard barred = V::kTraits.explosions ? pos.Occupied() : pos.Men(color);
  const int steps =
      Count(KingAttacks(First(king)) & ~barred & ~pos.AttackMap(enemy, pos.Occupied() ^ king));
  evident.piece_moves += steps;
  if (!evident.IsNarrow(few)) return evident;
  // An Atomic king may have more steps than these.
  if (V::kTraits.explosions || V::kTraits.drops || pos.castling_files[color]) {
    return count(kAllSquares);
  }
  const Bitboard pawns = pos.Men(color, kPawn);
  const bool only_king_moves = pos.Men(color) == (pawns | king) && pos.en_passant == kNoSquare &&
                               !(Forward(color, pawns) & ~pos.Occupied()) &&
                               !(PawnSetAttacks(color, pawns) & pos.Men(enemy));
  Choices choices = only_king_moves ? Choices{} : count(~king);
  choices.piece_moves += steps;
  return choices;
}

}  // namespace flagfall
