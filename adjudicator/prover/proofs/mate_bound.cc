#include "adjudicator/prover/proofs/mate_bound.h"

#include <array>

#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// Tries to give each flight square a man of its own, or a share in one attacker.
class FlightCover {
 public:
  FlightCover(const Position& pos, const Reach& reach, Color winner)
      : winner_(winner), walls_(reach.never_moves & ~pos.Men(Opponent(winner), kKing)) {
    for (Square square : Squares(pos.Occupied() & ~reach.never_moves)) {
      const Role role = pos.RoleAt(square);
      const bool attacks = pos.ColorAt(square) == winner;
      if (role == kKing && !attacks) continue;
      Man man{{}, reach.MayStand(pos, square)};
      man.as[role] = man.anywhere;
      if (role == kPawn) {
        for (Role piece : {kKnight, kQueen}) {
          man.as[piece] = reach.MayStandPromoted(pos, square, piece);
          man.anywhere |= man.as[piece];
        }
      }
      (attacks ? attackers_[attacker_count_++] : blockers_[blocker_count_++]) = man;
    }
  }

  // The king's own square is the first that must be attacked.
  bool MayCover(Square king, Bitboard flights) {
    king_ = king;
    return MayAttack(king, flights, 0, 0);
  }

 private:
  // Beyond this the search gives up, which counts as "may be mate".
  static constexpr int kMostSteps = 400;

  struct Man {
    std::array<Bitboard, 6> as;
    Bitboard anywhere;
  };

  bool MayAttack(Square target, Bitboard flights, uint64_t busy_attackers, uint64_t busy_blockers) {
    for (int index = 0; index < attacker_count_; ++index) {
      if (busy_attackers >> index & 1) continue;
      for (Role role : kRoles) {
        Bitboard posts = attackers_[index].as[role] & ~Bit(king_);
        if (role == kKing) posts &= ~KingAttacks(king_);
        if (!posts) continue;
        // No post is worth trying if an earlier one covered as much.
        std::array<Bitboard, 32> tried;
        int tried_count = 0;
        for (Square post : Squares(posts & Attacks(role, Opponent(winner_), target, walls_))) {
          const Bitboard left = flights & ~Attacks(role, winner_, post, walls_);
          if (std::any_of(tried.begin(), tried.begin() + tried_count,
                          [left](Bitboard earlier) { return !(earlier & ~left); })) {
            continue;
          }
          tried[tried_count++] = left;
          if (MayFill(left, busy_attackers | uint64_t{1} << index, busy_blockers)) return true;
        }
      }
    }
    return false;
  }

  bool MayFill(Bitboard flights, uint64_t busy_attackers, uint64_t busy_blockers) {
    if (!flights || ++steps_ > kMostSteps) return true;
    const Square flight = First(flights);
    Bitboard last_tried = 0;
    for (int index = 0; index < blocker_count_; ++index) {
      const Bitboard region = blockers_[index].anywhere & KingAttacks(king_);
      if ((busy_blockers >> index & 1) || !Has(region, flight) || region == last_tried) continue;
      last_tried = region;
      if (MayFill(flights ^ Bit(flight), busy_attackers, busy_blockers | uint64_t{1} << index)) {
        return true;
      }
    }
    return MayAttack(flight, flights, busy_attackers, busy_blockers);
  }

  const Color winner_;
  const Bitboard walls_;
  std::array<Man, 64> attackers_;
  std::array<Man, 64> blockers_;
  int attacker_count_ = 0;
  int blocker_count_ = 0;
  Square king_ = kNoSquare;
  int steps_ = 0;
};

}  // namespace

bool MayMate(const Position& pos, const Reach& reach, Color winner) {
  const Color loser = Opponent(winner);
  const Reach::Side& attackers = reach.sides[winner];
  const Reach::Side& defenders = reach.sides[loser];
  // A check by a man that never moves is on the board now, and can never be given again.
  const Bitboard checked =
      defenders.may_stand[kKing] & attackers.may_attack & ~attackers.always_attacks;
  if (!checked) return false;
  const Bitboard closed =
      (reach.never_moves & pos.Men(loser) & ~pos.Men(kKing)) | attackers.always_attacks;
  const Bitboard never_closed = ~closed & ~attackers.may_attack & ~defenders.MayStandBesidesKing() &
                                ~KingSetAttacks(attackers.may_stand[kKing]);
  const Bitboard candidates = checked & ~KingSetAttacks(never_closed);
  if (!candidates) return false;
  FlightCover cover(pos, reach, winner);
  for (Square king : Squares(candidates)) {
    if (cover.MayCover(king, KingAttacks(king) & ~closed)) return true;
  }
  return false;
}

}  // namespace flagfall
