// The pieces that a plan can use, and what it costs to get each to a square.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>
#include <utility>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/plan.h"
#include "adjudicator/prover/wins/guided/travel.h"
#include "adjudicator/prover/wins/guided/weights.h"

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

struct Candidate : Piece {
  Square start;  // Where it first has its role.
  int delay;     // The moves until then.
  bool measured;
  Travel travel;
};

class Candidates {
 public:
  // The later the attempt, the more noise there is in the costs.
  Candidates(const Position& pos, Bitboard walls, int attempt, Rng& rng)
      : pos_(pos),
        walls_(walls),
        noise_(kWeights.first_noise + kWeights.noise_per_attempt * std::min(attempt, 6)),
        rng_(rng) {}

  std::span<Candidate> Of(Color color) { return {by_color_[color].data(), counts_[color]}; }

  // Apart from the others, whether or not they are on the list.
  Candidate& King(Color color) {
    Prepare(king_, {pos_.King(color), color, kKing}, pos_.King(color), 0);
    return king_;
  }

  // The strongest first; pocket and king included.
  void AddPieces(Color color) {
    for (Role role : {kQueen, kRook, kKnight, kBishop, kKing}) {
      for (Square from : Squares(pos_.Men(color, role) & ~walls_))
        Add({from, color, role}, from, 0);
      if (role != kKing && pos_.pockets[color][role]) Add({kNoSquare, color, role}, kNoSquare, 1);
    }
  }

  // The foremost pawns with a free file, once as each of `promotions`.
  void AddRunners(Color color, int most, std::initializer_list<Role> promotions) {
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

  void AddPawns(Color color, Bitboard pawns) {
    for (Square from : Squares(pawns)) Add({from, color, kPawn}, from, 0);
  }

  const Travel& TravelOf(Candidate& candidate) const {
    if (std::exchange(candidate.measured, true)) return candidate.travel;
    const Bitboard open = OpenSquares(pos_, walls_, candidate.color, candidate.role);
    if (candidate.role == kPawn) {
      const Bitboard file = FloodForward(candidate.color, Bit(candidate.from), open & ~kBackRanks);
      candidate.travel.Measure(kKing, Bit(candidate.from), file);
    } else {
      candidate.travel.Measure(candidate.role,
                               candidate.from == kNoSquare ? open : Bit(candidate.start), open);
    }
    return candidate.travel;
  }

  // So much for each move to the nearest of `squares`, and some noise. After TravelOf().
  int Cost(const Candidate& candidate, Bitboard squares) {
    return kWeights.per_pawn_move * candidate.delay +
           kWeights.per_move * candidate.travel.MovesTo(squares) + rng_.Roll(noise_);
  }

 private:
  static constexpr size_t kMostCandidates = 24;

  static void Prepare(Candidate& candidate, Piece piece, Square start, int delay) {
    static_cast<Piece&>(candidate) = piece;
    candidate.start = start;
    candidate.delay = delay;
    candidate.measured = false;
  }

  void Add(Piece piece, Square start, int delay) {
    size_t& count = counts_[piece.color];
    if (count < kMostCandidates) Prepare(by_color_[piece.color][count++], piece, start, delay);
  }

  const Position& pos_;
  const Bitboard walls_;
  const int noise_;
  Rng& rng_;
  std::array<std::array<Candidate, kMostCandidates>, 2> by_color_;
  std::array<size_t, 2> counts_{};
  Candidate king_;
};

}  // namespace flagfall
