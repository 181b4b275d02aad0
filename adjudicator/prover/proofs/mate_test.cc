#include "adjudicator/prover/proofs/mate_test.h"

#include <algorithm>

#include "adjudicator/prover/proofs/flight_cover.h"
#include "adjudicator/prover/proofs/mate_builder.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// An Atomic king cannot capture: it guards nothing, and any piece at all bars its way.
class MateTest {
 public:
  MateTest(const Position& pos, const Reach& reach, Color winner)
      : pos_(pos),
        reach_(reach),
        attackers_(reach.sides[winner]),
        winner_(winner),
        loser_(Opponent(winner)),
        atomic_(pos.traits().explosions),
        walls_(reach.never_moves & ~pos.Men(loser_, kKing)),
        closed_((atomic_ ? walls_ : walls_ & pos.Men(loser_)) | attackers_.always_attacks),
        candidates_(Candidates()) {}

  bool HasCandidates() const { return candidates_ != 0; }
  bool HasQueenAtLarge() const { return Count(attackers_.may_stand[kQueen] & candidates_) > 8; }

  // The pieces on `lost` take no part, and the rest keep to `allowed`. `builder` may be null.
  bool MayMate(Bitboard lost, Bitboard allowed, MateBuilder* builder) const {
    FlightCover cover(winner_, walls_);
    for (Square square : Squares(pos_.Occupied() & ~walls_ & ~pos_.Men(loser_, kKing) & ~lost)) {
      const Color color = pos_.ColorAt(square);
      Regions regions = reach_.RegionsOf(pos_, square);
      for (Bitboard& region : regions) region &= allowed;
      if (builder) builder->Add(color, regions);
      if (atomic_ && Has(pos_.Men(kKing), square)) continue;
      if (color == winner_) cover.AddAttacker(regions);
      if (color == loser_ || atomic_) cover.AddBlocker(Anywhere(regions));
    }
    // A mate is likeliest in a corner.
    for (Bitboard squares : {kCorners, kEdges & ~kCorners, ~kEdges}) {
      for (Square king : Squares(candidates_ & squares & allowed)) {
        if (MayMateOn(king, cover, builder)) return true;
      }
    }
    return false;
  }

 private:
  // Where the loser's king may be checked, with no flight that nothing ever closes.
  Bitboard Candidates() const {
    const Bitboard never_closed =
        ~closed_ & ~attackers_.may_attack & ~reach_.sides[loser_].MayStandBesidesKing() &
        ~(atomic_ ? attackers_.MayStandBesidesKing() : KingSetAttacks(attackers_.may_stand[kKing]));
    // In Atomic a piece that never moves gives check when the winner's king steps away. That is no
    // mate, since the square it left is safe beside it. Only castling takes it further.
    const Bitboard checked = atomic_ && pos_.castling_files[winner_]
                                 ? reach_.MayBeCheckedOn(loser_)
                                 : reach_.MayBeCheckedAnewOn(loser_);
    return checked & ~KingSetAttacks(never_closed);
  }

  bool MayMateOn(Square king, FlightCover& cover, MateBuilder* builder) const {
    const Bitboard flights = KingAttacks(king) & ~closed_;
    const bool checked_by_wall = Has(attackers_.always_attacks, king);
    if (!(checked_by_wall ? cover.MayClose(king, flights) : cover.MayCheckAndClose(king, flights)))
      return false;
    if (!builder) return true;
    Position fixed = pos_;
    fixed.Remove(~walls_);
    fixed.Put(loser_, kKing, king);
    return builder->MayMate(fixed, {.by_fixed_piece = checked_by_wall, .through = kAllSquares});
  }

  const Position& pos_;
  const Reach& reach_;
  const Reach::Side& attackers_;
  const Color winner_;
  const Color loser_;
  const bool atomic_;
  const Bitboard walls_;
  const Bitboard closed_;
  const Bitboard candidates_;
};

}  // namespace

bool MayMateWithin(const Position& pos, const Reach& reach, Color winner, Bitboard lost,
                   Scrutiny& scrutiny) {
  const MateTest test(pos, reach, winner);
  if (!test.HasCandidates()) return false;
  // A queen mates if she has any support, and only the builder can tell that she has none.
  if (scrutiny.steps_left == 0) {
    return test.HasQueenAtLarge() || test.MayMate(lost, kAllSquares, nullptr);
  }
  if (test.HasQueenAtLarge() && Count(pos.Men(winner) & ~reach.never_moves & ~lost) > 2)
    return true;
  MateBuilder builder(winner, scrutiny.steps_left);
  const bool may_mate = test.MayMate(lost, kAllSquares, &builder);
  scrutiny.steps_left = std::max(0, scrutiny.steps_left - builder.steps());
  return may_mate;
}

std::optional<Position> FindMateWithin(const Position& pos, const Reach& reach, Color winner,
                                       Bitboard allowed) {
  constexpr int kMostSteps = 200;
  if (!pos.Men(Opponent(winner), kKing)) return std::nullopt;
  const MateTest test(pos, reach, winner);
  if (test.HasQueenAtLarge()) return std::nullopt;
  MateBuilder builder(winner, kMostSteps);
  return test.MayMate(0, allowed, &builder) ? builder.mate() : std::nullopt;
}

}  // namespace flagfall
