// Visits every position that legal moves reach. It knows the rules of movement and nothing else:
// no material, no walls, no shortcut of the prover's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "adjudicator/board/position.h"

namespace flagfall {

struct Question {
  Position pos;
  Color winner = kWhite;
  int move_limit = 0;
};

class PlainSearch {
 public:
  enum Outcome : uint8_t { kNoWin, kNoWinSoFar, kWin };

  // A state takes about 90 bytes.
  Outcome Run(const Question& question, size_t state_limit);

  // The moves to the win. After kNoWinSoFar, the moves to the position
  // that most captures and pawn moves separate from the start.
  std::vector<Move> Line() const;
  size_t states() const { return states_.size(); }

 private:
  // A whole position but for the counters, so that no two are mistaken for each other.
  using Packed = std::array<uint64_t, 7>;
  struct State {
    Packed packed;
    uint32_t parent;
    Move move;
    uint16_t halfmove_clock;
    uint16_t changes;  // Captures and pawn moves since the start.
  };
  // Order does not matter to a search that finishes. One that cannot does best to follow men onto
  // squares that are new to them, and the replies to those moves, before the rest.
  enum Urgency : uint8_t { kNovel, kReply, kRoutine };

  template <typename V>
  Outcome Explore(const Question& question, size_t state_limit);
  static Packed Pack(const Position& pos);
  static void Unpack(const State& state, Position& pos);
  uint32_t& SlotOf(const Packed& packed);
  bool Remember(const State& state);

  std::vector<State> states_;
  std::vector<uint32_t> slots_;  // An index into states_ plus one, or 0.
  std::array<std::vector<uint32_t>, 3> queues_;
  uint32_t line_end_ = 0;
};

}  // namespace flagfall
