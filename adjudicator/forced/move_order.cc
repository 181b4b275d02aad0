#include "adjudicator/forced/move_order.h"

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/forced/control_map.h"

namespace flagfall {
namespace {

// In pawns. A short mate often gives material away, so the attacker counts it for less.
constexpr int kCheckBonus = 6;
constexpr int kFlightSquareWorth = 3;
constexpr int kDefenderMaterialWeight = 4;

int FlightSquares(const Position& pos, Color side) {
  const Bitboard king = pos.Men(side, kKing);
  return Count(KingSetAttacks(king) & pos.Playable() & ~pos.Men(side) &
               ~pos.AttackMap(Opponent(side), pos.Occupied() ^ king));
}

int Promise(const Position& pos, Move move, Color attacker) {
  const Position next = Played(pos, move);
  // Whoever must capture has few moves to choose from.
  if (pos.traits().compulsory_captures) return -static_cast<int>(Perft(next, 1));
  const int check = InCheck(next) ? kCheckBonus : 0;
  const int room = kFlightSquareWorth * FlightSquares(next, Opponent(attacker));
  const int material = ExchangeBalance(pos, move);
  return check +
         (pos.turn == attacker ? material - room : kDefenderMaterialWeight * material + room);
}

}  // namespace

std::vector<Move> OrderedMoves(const Position& pos, const MoveList& moves, Color attacker) {
  std::vector<std::pair<int, size_t>> ranking(moves.size());
  for (size_t index = 0; index < moves.size(); ++index) {
    ranking[index] = {-Promise(pos, moves[index], attacker), index};
  }
  std::ranges::sort(ranking);
  std::vector<Move> ordered(moves.size());
  std::ranges::transform(ranking, ordered.begin(), [&](auto rank) { return moves[rank.second]; });
  return ordered;
}

}  // namespace flagfall
