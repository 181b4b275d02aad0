// The positions that a search has seen, each with the move that led to it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/search/arena.h"
#include "adjudicator/prover/search/budget.h"

namespace flagfall {

inline uint64_t MixBits(uint64_t a, uint64_t b) {
  const __uint128_t product = __uint128_t{a ^ 0x9e3779b97f4a7c15} * (b ^ 0xd1b54a32d192ed03);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline uint32_t HashOf(const Position& pos) {
  uint64_t pockets;
  std::memcpy(&pockets, &pos.pockets, sizeof pockets);
  const uint64_t rest = pos.turn | pos.checks_needed[kWhite] << 1 | pos.checks_needed[kBlack] << 3;
  const uint64_t sides = MixBits(pos.Men(kWhite), pos.Men(kBlack));
  const uint64_t roles =
      MixBits(pos.Men(kPawn) | pos.DiagonalSliders(), pos.Men(kKnight) | pos.DiagonalSliders()) +
      MixBits(pos.StraightSliders(), pockets * 32 + rest);
  return MixBits(sides, roles) >> 32;
}

// Whole positions are compared, so a hash collision can never pass for "already seen".
class PositionTable {
 public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  struct Node {
    Position pos;
    uint32_t parent;
    Move move;
    uint32_t hash;
    uint32_t tag;  // Equal positions with different tags count as different.
  };

  explicit PositionTable(uint32_t capacity) : nodes_(capacity) {}

  // With `counts_clock`, a position is new again when it is reached with a lower half-move clock.
  void Reset(bool counts_clock) {
    nodes_.Reset();
    slots_ = small_slots_.data();
    counts_clock_ = counts_clock;
    mask_ = kFirstSlots - 1;
    std::memset(slots_, 0, kFirstSlots * sizeof(Slot));
  }

  uint32_t size() const { return nodes_.size(); }
  const Node& operator[](uint32_t index) const { return nodes_[index]; }

  // Must precede the adding of up to `count` positions. False if the table is full, or memory
  // or time has run out. It then takes nothing more until it is reset.
  bool MakeRoom(uint32_t count, Budget& budget) {
    if (!nodes_.MakeRoom(count, budget)) return false;
    return 2 * (size() + count) <= mask_ + 1 || Grow(size() + count, budget);
  }

  // Returns the index of the position if it is new, else kNone.
  uint32_t Add(const Position& pos, uint32_t parent, Move move, uint32_t tag = 0) {
    const uint32_t hash = HashOf(pos) + tag * 0x9e3779b9;
    Slot& slot = SlotOf(pos, hash, tag);
    if (Covers(slot, pos)) return kNone;
    slot = {hash, size() + 1};
    return nodes_.Add(pos, parent, move, hash, tag);
  }

  // Whether Add() would turn it away.
  bool Contains(const Position& pos) { return Covers(SlotOf(pos, HashOf(pos), 0), pos); }

  // Adds the position if it is new.
  uint32_t IndexOf(const Position& pos) {
    const uint32_t hash = HashOf(pos);
    Slot& slot = SlotOf(pos, hash, 0);
    if (!slot.number) slot = {hash, nodes_.Add(pos, kNone, Move{}, hash, 0U) + 1};
    return slot.number - 1;
  }

  // For the last position of a line: it is not entered among those seen.
  uint32_t Append(const Position& pos, uint32_t parent, Move move) {
    return nodes_.Add(pos, parent, move, 0U, 0U);
  }

  // Adds to `line` the moves from the first position to the one at `index`.
  void AppendLine(uint32_t index, std::vector<Move>& line) const {
    size_t length = line.size();
    for (uint32_t at = index; nodes_[at].parent != kNone; at = nodes_[at].parent) ++length;
    line.resize(length);
    for (uint32_t at = index; nodes_[at].parent != kNone; at = nodes_[at].parent) {
      line[--length] = nodes_[at].move;
    }
  }

 private:
  struct Slot {
    uint32_t hash;
    uint32_t number;  // The index plus one; 0 when free.
  };

  // Few, so that a short query has next to nothing to clear.
  static constexpr uint32_t kFirstSlots = 128;

  // The one that holds the position, or else a free one for it.
  Slot& SlotOf(const Position& pos, uint32_t hash, uint32_t tag) {
    uint32_t place = hash & mask_;
    for (; slots_[place].number; place = (place + 1) & mask_) {
      if (slots_[place].hash != hash) continue;
      const Node& seen = nodes_[slots_[place].number - 1];
      if (seen.tag == tag && seen.pos.SameState(pos)) break;
    }
    return slots_[place];
  }

  bool Covers(Slot slot, const Position& pos) const {
    return slot.number &&
           (!counts_clock_ || nodes_[slot.number - 1].pos.halfmove_clock <= pos.halfmove_clock);
  }

  bool Grow(uint32_t wanted, Budget& budget);

  Arena<Node> nodes_;
  // Like the first chunk of the nodes, the slots for it are not drawn from the pool.
  std::array<Slot, 2 * Arena<Node>::kChunkItems> small_slots_;
  Block<Slot> large_slots_;
  uint32_t large_count_ = 0;
  Slot* slots_ = nullptr;
  uint32_t mask_ = 0;
  bool counts_clock_ = false;
};

}  // namespace flagfall
