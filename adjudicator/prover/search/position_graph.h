// The positions that a complete search has seen, stored so that the kings' steps cost little.
//
// Where the pawns are locked, nearly all positions differ only in where the kings stand. So what is
// left of a position without its kings, its layout, is stored once, and the squares on which one
// king has been seen there are a bitboard. That king is the swept king, and a node may stand for
// many of its squares.
// Layouts and keys are compared whole, so a hash collision can never pass for "already seen".
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/search/arena.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/king_sweep.h"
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
    Square other_king;  // kNoSquare if that side has no royal king.
    uint16_t halfmove_clock : 15;
    uint16_t turn : 1;
    Bitboard squares;  // The swept king's; none if that side has no royal king.
  };

  PositionGraph(uint32_t most_positions, uint32_t most_layouts)
      : nodes_(most_positions), layouts_(most_layouts), seen_(most_layouts) {}

  // Forgets all but `root`, which gets index 0. The king of `swept king` should be the one with
  // more room. With `counts_clock`, a position is new again when it is reached with a lower clock.
  void Reset(const Position& root, Color swept_side, bool counts_clock) {
    nodes_.Reset();
    layouts_.Reset(false);
    seen_.Reset();
    swept_side_ = swept_side;
    counts_clock_ = counts_clock;
    royal_ = root.traits().royal_king;
    positions_ = 0;
    Add(root, SweptKingOf(root), kNone, {}, LayoutOf(root));
  }

  uint32_t size() const { return nodes_.size(); }
  const Node& operator[](uint32_t index) const { return nodes_[index]; }

  uint64_t positions() const { return positions_; }
  Color swept_side() const { return swept_side_; }
  Bitboard SweptKingOf(const Position& pos) const {
    return royal_[swept_side_] ? pos.Men(swept_side_, kKing) : 0;
  }

  // All but the swept king and the move number.
  Position RestAt(uint32_t index) const {
    const Node& node = nodes_[index];
    Position pos = layouts_[node.layout].pos;
    if (node.other_king != kNoSquare) pos.Put(Opponent(swept_side_), kKing, node.other_king);
    pos.turn = static_cast<Color>(node.turn);
    pos.halfmove_clock = node.halfmove_clock;
    return pos;
  }

  // With the swept king on the first of `squares`, if there is any.
  Position WithSweptKing(const Position& rest, Bitboard squares) const {
    Position pos = rest;
    if (squares) pos.Put(swept_side_, kKing, First(squares));
    return pos;
  }

  // As PositionTable::MakeRoom().
  bool MakeRoom(uint32_t count, Budget& budget) {
    return nodes_.MakeRoom(count, budget) && layouts_.MakeRoom(count, budget) &&
           seen_.MakeRoom(count, budget);
  }

  // `pos` may lack the swept king, here and below.
  uint32_t LayoutOf(const Position& pos) {
    Position layout = pos;
    const Bitboard kings = royal_[kWhite] || royal_[kBlack] ? pos.Men(kKing) : 0;
    layout.by_role[kKing] ^= kings;
    for (Bitboard& pieces : layout.by_color) pieces &= ~kings;
    layout.turn = kWhite;
    return layouts_.IndexOf(layout);
  }

  // Adds a node for those of the swept king's `squares` that are new, and returns its index, or
  // kNone if there are none. Where the clock counts, there must not be several.
  uint32_t Add(const Position& pos, Bitboard squares, uint32_t parent, Move move, uint32_t layout) {
    const Color other = Opponent(swept_side_);
    const Square other_king = royal_[other] && pos.Men(other, kKing) ? pos.King(other) : kNoSquare;
    const uint16_t clock = pos.halfmove_clock < kHighestClock ? pos.halfmove_clock : kHighestClock;
    const uint64_t key = Key(layout, pos.turn, other_king, squares);
    if (counts_clock_) {
      // Here each position has a word of its own, which is the higher the lower its clock.
      uint64_t& best = seen_[key | uint64_t{First(Marks(squares))} << 48];
      if (best >= ~uint64_t{clock}) return kNone;
      best = ~uint64_t{clock};
    } else {
      uint64_t& seen = seen_[key];
      const Bitboard fresh = Marks(squares) & ~seen;
      if (!fresh) return kNone;
      seen |= fresh;
      squares &= fresh;
    }
    positions_ += Count(Marks(squares));
    return nodes_.Add(layout, parent, move, other_king, clock, uint16_t{pos.turn}, squares);
  }

  // Leaves out those of `steps`, by the king of the side to move, that are known to lead to a
  // position already seen. The node must have one position, and the steps must not change the
  // layout.
  Bitboard UnseenSteps(uint32_t index, Bitboard steps) const {
    if (counts_clock_) return steps;
    const Node& node = nodes_[index];
    const Color next = Opponent(static_cast<Color>(node.turn));
    if (next != swept_side_)
      return steps & ~seen_.Find(Key(node.layout, next, node.other_king, steps));
    for (Square to : Squares(steps)) {
      const Bitboard seen = seen_.Find(Key(node.layout, next, to, node.squares));
      steps ^= Bitboard{(seen & Marks(node.squares)) != 0} << to;
    }
    return steps;
  }

  // The moves from the root to the position at `index` that has the swept king on `square`.
  std::vector<Move> LineTo(uint32_t index, Bitboard square) const {
    std::vector<Move> backwards;
    for (; index != 0; index = nodes_[index].parent) {
      Move move = nodes_[index].move;
      const Bitboard before = nodes_[nodes_[index].parent].squares;
      if (move == kSweptKingStep) {
        move.to = First(square);
        move.from = First(before & KingAttacks(move.to));
        square = Bit(move.from);
      } else if (!Several(before)) {
        square = before;
      }
      backwards.push_back(move);
    }
    return {backwards.rbegin(), backwards.rend()};
  }

 private:
  // A lower clock than the true one only lets the search go on for longer.
  static constexpr uint16_t kHighestClock = 0x7fff;

  // What stands for `squares` in `seen_`, whose values cannot be 0.
  static Bitboard Marks(Bitboard squares) { return squares ? squares : 1; }

  // All of a position but where the swept king stands. Whether there is one is part of that.
  static uint64_t Key(uint32_t layout, Color turn, Square other_king, Bitboard squares) {
    return uint64_t{layout} << 9 | uint64_t{squares == 0} << 8 | other_king << 1 | turn;
  }

  Arena<Node> nodes_;
  PositionTable layouts_;
  WordMap seen_;
  uint64_t positions_ = 0;
  std::array<bool, 2> royal_{};
  Color swept_side_ = kWhite;
  bool counts_clock_ = false;
};

}  // namespace flagfall
