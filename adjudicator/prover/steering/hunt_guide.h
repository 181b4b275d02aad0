// Steers one side's men into being taken: the horde by Black, or the winner's own in Antichess.
#pragma once

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/steering/guide.h"

namespace flagfall {

class HuntGuide : public Guide {
 public:
  HuntGuide(Color prey, int boldness, Rng& rng)
      : prey_(prey), hunter_(Opponent(prey)), noise_(2 + std::min(boldness, 4)), rng_(rng) {}

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t /*note*/, Offer offer) {
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const Bitboard enemy_attacks = pos.AttackMap(Opponent(pos.turn), pos.Occupied());
    for (Move move : moves) {
      const Sketch sketch{move,
                          Attacks(move.role, pos.turn, move.to, pos.Occupied() ^ Bit(move.from)),
                          Has(enemy_attacks, move.to), kIsOneOf<V, Antichess>};
      offer(move, 1 + rng_.Roll(noise_) +
                      (pos.turn == prey_ ? PreyCost(pos, sketch) : HunterCost(pos, sketch)));
    }
  }

 private:
  static constexpr int kCapture = 10;

  struct Sketch {
    Move move;
    Bitboard attacks;  // From where the man lands.
    bool exposed;      // It lands where the enemy attacks.
    bool captures_are_forced;
  };

  int PreyCost(const Position& pos, const Sketch& sketch) const {
    const Move move = sketch.move;
    const Bitboard hunters = pos.Men(hunter_);
    int cost = sketch.exposed ? -3 : 0;
    if (pos.IsCapture(move)) cost += Count(hunters) > 3 ? 2 : kCapture;
    if (MoverOf(move) == kPawn) cost -= 1;
    if (sketch.captures_are_forced)
      return cost + (!sketch.exposed && (sketch.attacks & hunters) ? 2 : 0);
    if (move.role != kPawn) cost += NearestDistance(move.to, hunters) / 2;
    return cost + (sketch.attacks & pos.Men(kKing) ? 2 : 0);
  }

  int HunterCost(const Position& pos, const Sketch& sketch) const {
    const Move move = sketch.move;
    // Blocked pawns go first: left to the end, they would be stalemated.
    const Bitboard blocked = pos.Men(prey_, kPawn) & Forward(hunter_, pos.Men(hunter_));
    int cost = sketch.captures_are_forced && sketch.exposed ? 4 : 0;
    if (pos.IsCapture(move)) return cost - kCapture - (Has(blocked, move.to) ? 2 : 0);
    if (sketch.attacks & pos.Men(prey_)) cost -= 2;
    if (MoverOf(move) == kPawn && (!sketch.captures_are_forced || move.role == kQueen)) cost -= 1;
    if (move.role != kKing && move.role != kKnight) return cost;
    const Bitboard quarry = blocked ? blocked : pos.Men(prey_);
    return cost + NearestDistance(move.to, quarry) - NearestDistance(move.from, quarry);
  }

  // `men` is not empty.
  static int NearestDistance(Square square, Bitboard men) {
    int distance = 0;
    for (Bitboard near = Bit(square); !(near & men); near |= KingSetAttacks(near)) ++distance;
    return distance;
  }

  const Color prey_;
  const Color hunter_;
  const int noise_;
  Rng& rng_;
};

}  // namespace flagfall
