// Steers one side's pieces into being taken: the horde by Black, or the winner's own in Antichess.
#pragma once

#include <optional>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/guide.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {

class HuntGuide : public Guide {
 public:
  HuntGuide(Color prey, int attempt, Rng& rng)
      : prey_(prey), hunter_(Opponent(prey)), noise_(2 + std::min(attempt, 4)), rng_(rng) {}

  // A capture by the hunter. Where captures are compulsory there are few moves to list anyway.
  template <typename V>
  std::optional<Suggestion> FirstChoice(const Position& pos, uint64_t /*note*/) {
    if (V::kTraits.compulsory_captures || pos.turn != hunter_) return std::nullopt;
    const Bitboard blocked = BlockedPrey(pos);
    MaskedMoveList captures(kAllSquares, blocked ? blocked : pos.Men(prey_));
    GenerateMoves<V>(pos, captures);
    if (captures.empty()) return std::nullopt;
    return Suggestion{captures[rng_.Roll(captures.size())], kWeights.prey_taken};
  }

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t /*note*/, Offer offer) {
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const Bitboard enemy_attacks = pos.AttackMap(Opponent(pos.turn), pos.Occupied());
    for (Move move : moves) {
      const Sketch sketch{move,
                          Attacks(move.role, pos.turn, move.to, pos.Occupied() ^ Bit(move.from)),
                          Has(enemy_attacks, move.to), V::kTraits.compulsory_captures};
      offer(move, 1 + rng_.Roll(noise_) +
                      (pos.turn == prey_ ? PreyCost(pos, sketch) : HunterCost(pos, sketch)));
    }
  }

 private:
  struct Sketch {
    Move move;
    Bitboard attacks;  // From where the piece lands.
    bool exposed;      // It lands where the enemy attacks.
    bool captures_are_forced;
  };

  // These pawns go first: left to the end, they would be stalemated.
  Bitboard BlockedPrey(const Position& pos) const {
    return pos.Men(prey_, kPawn) & Forward(hunter_, pos.Men(hunter_));
  }

  int PreyCost(const Position& pos, const Sketch& sketch) const {
    const Move move = sketch.move;
    const Bitboard hunters = pos.Men(hunter_);
    int cost = sketch.exposed ? kWeights.prey_exposed : 0;
    if (pos.IsCapture(move))
      cost += Count(hunters) > 3 ? kWeights.prey_captures : kWeights.scarce_hunter_taken;
    if (MoverOf(move) == kPawn) cost -= 1;
    if (sketch.captures_are_forced)
      return cost + (!sketch.exposed && (sketch.attacks & hunters) ? kWeights.prey_attacks : 0);
    if (move.role != kPawn) cost += NearestDistance(move.to, hunters) / 2;
    return cost + (sketch.attacks & pos.Men(kKing) ? kWeights.prey_attacks : 0);
  }

  int HunterCost(const Position& pos, const Sketch& sketch) const {
    const Move move = sketch.move;
    const Bitboard blocked = BlockedPrey(pos);
    int cost = sketch.captures_are_forced && sketch.exposed ? kWeights.hunter_exposed : 0;
    if (pos.IsCapture(move))
      return cost + kWeights.prey_taken + (Has(blocked, move.to) ? kWeights.blocked_pawn_taken : 0);
    if (sketch.attacks & pos.Men(prey_)) cost += kWeights.prey_attacked;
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
