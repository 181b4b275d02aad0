// Steers one side's men into being taken: the horde by Black, or the winner's own in Antichess.
#pragma once

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/dice.h"
#include "adjudicator/prover/steering/travel.h"

namespace flagfall {

class HuntGuide {
 public:
  HuntGuide(Color prey, int boldness, Dice& dice)
      : prey_(prey), hunter_(Opponent(prey)), noise_(2 + std::min(boldness, 4)), dice_(dice) {}

  static uint64_t FirstNote() { return 0; }
  static uint64_t NoteAfter(uint64_t /*note*/, const Position& /*pos*/, Move /*move*/) { return 0; }

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t /*note*/, Offer offer) {
    constexpr bool kMustCapture = kIsOneOf<V, Antichess>;
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const Bitboard occupied = pos.Occupied();
    const Bitboard enemy_attacks = pos.AttackMap(Opponent(pos.turn), occupied);
    const Bitboard stuck = pos.Men(prey_, kPawn) & Forward(hunter_, pos.Men(hunter_));
    for (Move move : moves) {
      const Bitboard attacks = Attacks(move.role, pos.turn, move.to, occupied ^ Bit(move.from));
      const bool exposed = Has(enemy_attacks, move.to);
      const bool threatens = attacks & pos.Men(Opponent(pos.turn));
      int cost = dice_.Roll(noise_);
      if (pos.turn == prey_) {
        if (pos.IsCapture(move)) cost += Count(pos.Men(hunter_)) > 3 ? 2 : kCapture;
        if (exposed) cost -= 3;
        if (MoverOf(move) == kPawn) cost -= 1;
        if (!kMustCapture && move.role != kPawn)
          cost += NearestDistance(move.to, pos.Men(hunter_)) / 2;
        if (kMustCapture && threatens && !exposed) cost += 2;
        if (!kMustCapture && (attacks & pos.Men(kKing))) cost += 2;
      } else if (pos.IsCapture(move)) {
        cost -= kCapture + Has(stuck, move.to) * 2;
        if (kMustCapture && exposed) cost += 3;
      } else {
        if (threatens) cost -= 2;
        if (kMustCapture && exposed) cost += 4;
        if (MoverOf(move) == kPawn) cost -= !kMustCapture || move.role == kQueen;
        if (move.role == kKing || move.role == kKnight) {
          const Bitboard quarry = stuck ? stuck : pos.Men(prey_);
          cost += NearestDistance(move.to, quarry) - NearestDistance(move.from, quarry);
        }
      }
      offer(move, cost + 1);
    }
  }

 private:
  static constexpr int kCapture = 10;

  static int NearestDistance(Square square, Bitboard men) {
    int distance = 0;
    for (Bitboard near = Bit(square); !(near & men); near |= KingSetAttacks(near)) ++distance;
    return distance;
  }

  const Color prey_;
  const Color hunter_;
  const int noise_;
  Dice& dice_;
};

}  // namespace flagfall
