#include "adjudicator/prover/proofs/cloud_mate.h"

#include "adjudicator/board/variants/standard.h"
#include "adjudicator/prover/proofs/flight_cover.h"

namespace flagfall {
namespace {

// Where a piece of `swarm` would check the side to move, the line passing one of `through`.
Bitboard CheckingPosts(const Position& pos, Color victim, const Swarm& swarm, Bitboard through) {
  if (swarm.color == victim) return 0;
  const Square king = pos.King(victim);
  Bitboard posts =
      Attacks(swarm.role, victim, king, pos.Occupied()) & swarm.region & ~pos.Occupied();
  if (through == kAllSquares) return posts;
  for (Square post : Squares(posts)) {
    if (!(Between(king, post) & through)) posts ^= Bit(post);
  }
  return posts;
}

// Whether a known man can answer the check wherever the pieces of the cloud stand.
bool HasSureDefence(const Position& pos, const Cloud& cloud) {
  const Color victim = pos.turn;
  const Bitboard checkers = Standard::Checkers(pos, victim);
  MaskedMoveList defences(~pos.Men(kKing), kAllSquares);
  Standard::Generate(pos, defences);
  for (Move move : defences) {
    const Bitboard path = Between(move.from, move.to) | (Bit(move.to) & ~checkers);
    if (move.kind == MoveKind::kEnPassant || (path & cloud.Region())) continue;
    Position after = pos;
    Standard::Apply(after, move);
    bool sure = true;
    for (const Swarm& swarm : cloud.swarms()) {
      // No move gives a double check with two bishops, so a second one can only pin.
      const bool only_pins = swarm.role == kBishop && (checkers & pos.Men(kBishop));
      sure = sure && !CheckingPosts(after, victim, swarm, only_pins ? Bit(move.from) : kAllSquares);
    }
    if (sure) return true;
  }
  return false;
}

// The king's steps that no known man bars, were the cloud to obstruct none.
Bitboard OpenFlights(const Position& pos) {
  const Square king = pos.King(pos.turn);
  return KingAttacks(king) & ~pos.Men(pos.turn) &
         ~pos.AttackMap(Opponent(pos.turn), pos.Occupied() ^ Bit(king));
}

bool CloudMayClose(const Position& pos, const Cloud& cloud, Bitboard flights) {
  if (!flights) return true;
  const Square king = pos.King(pos.turn);
  FlightCover cover(Opponent(pos.turn), pos.Occupied() ^ Bit(king));
  const Bitboard empty = ~pos.Occupied();

  for (const Swarm& swarm : cloud.swarms()) {
    // More men than flights can do nothing more.
    for (int piece = 0; piece < std::min<int>(swarm.count, Count(flights)); ++piece) {
      if (swarm.color == pos.turn) {
        cover.AddBlocker(swarm.region & empty);
      } else {
        Regions regions{};
        regions[swarm.role] = swarm.region & empty;
        cover.AddAttacker(regions);
      }
    }
  }
  return cover.MayClose(king, flights);
}

// For a position in which a known man gives check.
bool KnownCheckMayMate(const Position& pos, const Cloud& cloud) {
  return CloudMayClose(pos, cloud, OpenFlights(pos)) && !HasSureDefence(pos, cloud);
}

}  // namespace

bool CloudMayCheck(const Position& pos, const Cloud& cloud, Bitboard vacated) {
  if (Standard::Checkers(pos, pos.turn)) return true;
  return std::ranges::any_of(cloud.swarms(), [&](const Swarm& swarm) {
    return CheckingPosts(pos, pos.turn, swarm, vacated) != 0;
  });
}

bool CloudMayMate(const Position& pos, const Cloud& cloud, Bitboard vacated) {
  if (!CloudMayCheck(pos, cloud, vacated) || !CloudMayClose(pos, cloud, OpenFlights(pos)))
    return false;
  if (Standard::Checkers(pos, pos.turn) && !HasSureDefence(pos, cloud)) return true;
  for (const Swarm& swarm : cloud.swarms()) {
    const Bitboard posts = CheckingPosts(pos, pos.turn, swarm, vacated);
    if (!posts) continue;
    const Cloud rest = cloud.WithoutOneOf(swarm);
    for (Square post : Squares(posts)) {
      Position placed = pos;
      placed.Put(swarm.color, swarm.role, post);
      if (KnownCheckMayMate(placed, rest)) return true;
    }
  }
  return false;
}

bool IsSurelyInCheck(const Position& pos, const Cloud& cloud, Color color) {
  return pos.Men(color, kKing) &&
         pos.Attackers(pos.King(color), Opponent(color), pos.Occupied() | cloud.Region());
}

}  // namespace flagfall
