// The rules of movement with the variant fixed at compile time, for hot loops. Choose the policy
// once with WithPolicy(); code that is not hot uses board.h and compiles much faster.
#pragma once

#include <cassert>
#include <type_traits>

#include "adjudicator/board/move_sinks.h"
#include "adjudicator/board/position.h"
#include "adjudicator/board/variants/antichess.h"
#include "adjudicator/board/variants/atomic.h"
#include "adjudicator/board/variants/crazyhouse.h"
#include "adjudicator/board/variants/horde.h"
#include "adjudicator/board/variants/king_of_the_hill.h"
#include "adjudicator/board/variants/racing_kings.h"
#include "adjudicator/board/variants/small_board.h"
#include "adjudicator/board/variants/standard.h"
#include "adjudicator/board/variants/three_check.h"

namespace flagfall {

template <typename V, typename... Policies>
inline constexpr bool kIsOneOf = (std::is_same_v<V, Policies> || ...);

// Calls `body` with a value of the variant's policy type, for the full-sized board:
//   WithPolicy(pos.variant, [&]<typename V>(V) { return CountMoves<V>(pos); });
template <typename Body>
decltype(auto) WithPolicy(Variant variant, Body&& body) {
  switch (variant) {
    case Variant::kStandard:
    case Variant::kChess960:
    case Variant::kFromPosition:
      return body(Standard{});
    case Variant::kKingOfTheHill:
      return body(KingOfTheHill{});
    case Variant::kThreeCheck:
      return body(ThreeCheck{});
    case Variant::kAntichess:
      return body(Antichess{});
    case Variant::kAtomic:
      return body(Atomic{});
    case Variant::kHorde:
      return body(Horde{});
    case Variant::kRacingKings:
      return body(RacingKings{});
    case Variant::kCrazyhouse:
      return body(Crazyhouse{});
  }
  __builtin_unreachable();
}

// The same, for a position that may be on a small board.
template <typename Body>
decltype(auto) WithPolicyOf(const Position& pos, Body&& body) {
  if (pos.IsSmallBoard()) [[unlikely]] {
    return body(SmallBoard{});
  }
  return WithPolicy(pos.variant, body);
}

// A finished game has no moves.
template <typename V, typename Sink>
void GenerateMoves(const Position& pos, Sink& sink) {
  if (!V::SuddenEnding(pos).IsOver()) V::Generate(pos, sink);
}

template <typename V>
int CountMoves(const Position& pos) {
  MoveCounter counter;
  GenerateMoves<V>(pos, counter);
  return counter.count;
}

// By reference, since returning a parameter would copy it again while its stores are under way.
template <typename V>
Position After(const Position& pos, Move move) {
  Position next = pos;
  V::Apply(next, move);
  assert(next.IsConsistent());
  return next;
}

// The ending of a position that is known to have no moves.
template <typename V>
Ending EndingWithoutMoves(const Position& pos) {
  const Ending sudden = V::SuddenEnding(pos);
  return sudden.IsOver() ? sudden : V::Immobile(pos, V::Checkers(pos, pos.turn) != 0);
}

template <typename V>
Ending EndingUnder(const Position& pos) {
  MoveDetector detector;
  GenerateMoves<V>(pos, detector);
  return detector.Satisfied() ? Ending{} : EndingWithoutMoves<V>(pos);
}

}  // namespace flagfall
