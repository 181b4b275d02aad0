// The men that a plan can use, and what it costs to get each to a square.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>
#include <utility>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/steering/plan.h"
#include "adjudicator/prover/steering/travel.h"

namespace flagfall {

// Pawns, and the pieces that pawns and other such pieces shut in.
inline Bitboard FindWalls(const Position& pos) {
  Bitboard walls = pos.Occupied() & ~pos.Men(kKing);
  for (Bitboard before = 0; walls != before && (walls & ~pos.Men(kPawn));) {
    before = walls;
    walls &= ~((KnightSetAttacks(~walls) & pos.Men(kKnight)) |
               (DiagonalSteps(~walls) & pos.DiagonalSliders()) |
               (StraightSteps(~walls) & pos.StraightSliders()));
  }
  return walls;
}

struct Recruit : Actor {
  Square start;  // Where it first has its role.
  int delay;     // The moves until then.
  bool measured;
  Travel travel;
};

class Squad {
 public:
  // The bolder, the more noise there is in the costs.
  Squad(const Position& pos, Bitboard walls, int boldness, Rng& rng)
      : pos_(pos), walls_(walls), noise_(2 + 3 * std::min(boldness, 6)), rng_(rng) {}

  std::span<Recruit> Of(Color color) { return {recruits_[color].data(), counts_[color]}; }

  // Apart from the others, whether or not they are enlisted.
  Recruit& King(Color color) {
    Prepare(king_, {pos_.King(color), color, kKing}, pos_.King(color), 0);
    return king_;
  }

  // The strongest first; pocket and king included.
  void EnlistPieces(Color color) {
    for (Role role : {kQueen, kRook, kKnight, kBishop, kKing}) {
      for (Square from : Squares(pos_.Men(color, role) & ~walls_))
        Add({from, color, role}, from, 0);
      if (role != kKing && pos_.pockets[color][role]) Add({kNoSquare, color, role}, kNoSquare, 1);
    }
  }

  // The foremost pawns with a free file, once as each of `promotions`.
  void EnlistRunners(Color color, int most, std::initializer_list<Role> promotions) {
    const Bitboard last_rank = RelativeRankMask(color, 7);
    const Bitboard free_files = FloodForward(Opponent(color), last_rank & ~walls_, ~walls_);
    Bitboard runners = Forward(Opponent(color), free_files) & pos_.Men(color, kPawn);
    for (; runners && most > 0; --most) {
      const Square from = color == kWhite ? Last(runners) : First(runners);
      runners ^= Bit(from);
      const Square start = First(last_rank & FileMask(FileOf(from)));
      for (Role role : promotions) Add({from, color, role}, start, 7 - RelativeRank(color, from));
    }
  }

  void EnlistPawns(Color color, Bitboard pawns) {
    for (Square from : Squares(pawns)) Add({from, color, kPawn}, from, 0);
  }

  const Travel& TravelOf(Recruit& recruit) const {
    if (std::exchange(recruit.measured, true)) return recruit.travel;
    const Bitboard open = OpenSquares(pos_, walls_, recruit.color, recruit.role);
    if (recruit.role == kPawn) {
      const Bitboard file = FloodForward(recruit.color, Bit(recruit.from), open & ~kBackRanks);
      recruit.travel.Measure(kKing, Bit(recruit.from), file);
    } else {
      recruit.travel.Measure(recruit.role, recruit.from == kNoSquare ? open : Bit(recruit.start),
                             open);
    }
    return recruit.travel;
  }

  // Two for each move to the nearest of `squares`, and some noise. After TravelOf().
  int Cost(const Recruit& recruit, Bitboard squares) {
    return 2 * (recruit.delay + recruit.travel.MovesTo(squares)) + rng_.Roll(noise_);
  }

 private:
  static constexpr size_t kMostRecruits = 24;

  static void Prepare(Recruit& recruit, Actor actor, Square start, int delay) {
    static_cast<Actor&>(recruit) = actor;
    recruit.start = start;
    recruit.delay = delay;
    recruit.measured = false;
  }

  void Add(Actor actor, Square start, int delay) {
    size_t& count = counts_[actor.color];
    if (count < kMostRecruits) Prepare(recruits_[actor.color][count++], actor, start, delay);
  }

  const Position& pos_;
  const Bitboard walls_;
  const int noise_;
  Rng& rng_;
  std::array<std::array<Recruit, kMostRecruits>, 2> recruits_;
  std::array<size_t, 2> counts_{};
  Recruit king_;
};

}  // namespace flagfall
