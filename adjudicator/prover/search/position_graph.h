// The positions that a complete search has seen, stored so that the kings' steps cost little.
//
// Where the pawns are locked, nearly all positions differ only in where the kings stand. So what is
// left of a position without its kings, its layout, is stored once, and the squares on which one
// king has been seen there are a bitboard. One look-up then tells which of its eight steps are new.
// Layouts and keys are compared whole, so a hash collision can never pass for "already seen".
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/search/arena.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/search/word_map.h"

namespace flagfall {

class PositionGraph {
 public:
  static constexpr uint32_t kNone = PositionTable::kNone;

  struct Node {
    uint32_t layout;  // Layouts are numbered from 0 as they are met.
    uint32_t parent;
    Move move;
    std::array<Square, 2> kings;  // kNoSquare for a side without a royal king.
    uint16_t halfmove_clock : 15;
    uint16_t turn : 1;
  };

  PositionGraph(uint32_t most_positions, uint32_t most_layouts)
      : nodes_(most_positions), layouts_(most_layouts), seen_(most_layouts) {}

  // Forgets all but `root`, which gets index 0. The king of `roamer` should be the one with more
  // room. With `counts_clock`, a position is new again when it is reached with a lower clock.
  void Reset(const Position& root, Color roamer, bool counts_clock) {
    nodes_.Reset();
    layouts_.Reset(false);
    seen_.Reset();
    roamer_ = roamer;
    counts_clock_ = counts_clock;
    royal_ = root.traits().royal_king;
    Add(root, kNone, {});
  }

  uint32_t size() const { return nodes_.size(); }
  const Node& operator[](uint32_t index) const { return nodes_[index]; }

  // All but its move number.
  Position PositionAt(uint32_t index) const {
    const Node& node = nodes_[index];
    Position pos = layouts_[node.layout].pos;
    for (Color color : kColors) {
      if (node.kings[color] != kNoSquare) pos.Put(color, kKing, node.kings[color]);
    }
    pos.turn = static_cast<Color>(node.turn);
    pos.halfmove_clock = node.halfmove_clock;
    return pos;
  }

  // As PositionTable::MakeRoom().
  bool MakeRoom(uint32_t count, Budget& budget) {
    return nodes_.MakeRoom(count, budget) && layouts_.MakeRoom(count, budget) &&
           seen_.MakeRoom(count, budget);
  }

  // Returns the index of the position if it is new, else kNone.
  uint32_t Add(const Position& pos, uint32_t parent, Move move) {
    Position layout = pos;
    const Bitboard kings = royal_[kWhite] || royal_[kBlack] ? pos.Men(kKing) : 0;
    layout.by_role[kKing] ^= kings;
    for (Bitboard& pieces : layout.by_color) pieces &= ~kings;
    layout.turn = kWhite;
    return Add(pos, parent, move, layouts_.IndexOf(layout));
  }

  // The same, where the layout is known.
  uint32_t Add(const Position& pos, uint32_t parent, Move move, uint32_t layout) {
    const std::array<Square, 2> kings = {KingOf(pos, kWhite), KingOf(pos, kBlack)};
    const uint16_t clock = pos.halfmove_clock < kHighestClock ? pos.halfmove_clock : kHighestClock;
    const uint64_t key = Key(layout, pos.turn, kings);
    if (counts_clock_) {
      // Here each position has a word of its own, which is the higher the lower its clock.
      uint64_t& best = seen_[key | uint64_t{kings[roamer_]} << 48];
      if (best >= ~uint64_t{clock}) return kNone;
      best = ~uint64_t{clock};
    } else {
      uint64_t& squares = seen_[key];
      const Bitboard square = Bitboard{1} << kings[roamer_] % 64;
      if (squares & square) return kNone;
      squares |= square;
    }
    return nodes_.Add(layout, parent, move, kings, clock, uint16_t{pos.turn});
  }

  // Leaves out those of `steps`, by the king of the side to move, that are known to lead to a
  // position already seen. The steps must not change the layout.
  Bitboard UnseenSteps(uint32_t index, Bitboard steps) const {
    if (counts_clock_) return steps;
    const Node& node = nodes_[index];
    const Color next = Opponent(static_cast<Color>(node.turn));
    if (next != roamer_) return steps & ~seen_.Find(Key(node.layout, next, node.kings));
    std::array<Square, 2> kings = node.kings;
    for (Square to : Squares(steps)) {
      kings[node.turn] = to;
      const Bitboard seen = seen_.Find(Key(node.layout, next, kings)) >> kings[roamer_] % 64;
      steps ^= (seen & 1) << to;
    }
    return steps;
  }

  // The moves from the root to the position at `index`.
  std::vector<Move> LineTo(uint32_t index) const {
    std::vector<Move> backwards;
    for (; index != 0; index = nodes_[index].parent) backwards.push_back(nodes_[index].move);
    return {backwards.rbegin(), backwards.rend()};
  }

 private:
  // A lower clock than the true one only lets the search go on for longer.
  static constexpr uint16_t kHighestClock = 0x7fff;

  // All of a position but where the roamer's king stands. Whether it has one is part of that.
  uint64_t Key(uint32_t layout, Color turn, const std::array<Square, 2>& kings) const {
    const uint64_t lacks_king = kings[roamer_] == kNoSquare;
    return uint64_t{layout} << 9 | lacks_king << 8 | kings[Opponent(roamer_)] << 1 | turn;
  }

  Square KingOf(const Position& pos, Color color) const {
    return royal_[color] && pos.Men(color, kKing) ? pos.King(color) : kNoSquare;
  }

  Arena<Node> nodes_;
  PositionTable layouts_;
  WordMap seen_;
  std::array<bool, 2> royal_{};
  Color roamer_ = kWhite;
  bool counts_clock_ = false;
};

}  // namespace flagfall
