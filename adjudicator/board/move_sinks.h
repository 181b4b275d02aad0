// Generators hand moves to a sink a set at a time, so that counting, searching and steering need
// not spell each one out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "adjudicator/board/bitboard.h"
#include "adjudicator/board/types.h"

namespace flagfall {

// A sink derives from this and adds:
//   void Add(Role role, Square from, Bitboard targets);     // a piece's moves
//   void AddPawns(Bitboard targets, int step);              // each from target - step
//   void AddPromotions(Bitboard targets, int step, Role);
//   void AddDrops(Role role, Bitboard targets);
//   void Add(Move move);                                    // castling and en passant
struct MoveSink {
  // A sink may hide these to be spared moves of other men or to other squares...
  static constexpr Bitboard from_mask = kAllSquares;
  static constexpr Bitboard to_mask = kAllSquares;
  // ...and this to let the generator stop early.
  static constexpr bool Satisfied() { return false; }
};

// Spells the sets out for a Derived that has only `void Visit(Move)`.
template <typename Derived>
struct MoveVisitor : MoveSink {
  void Add(Move move) { static_cast<Derived*>(this)->Visit(move); }
  void Add(Role role, Square from, Bitboard targets) {
    for (Square to : Squares(targets)) Add({from, to, role, MoveKind::kNormal});
  }
  void AddPawns(Bitboard targets, int step) {
    for (Square to : Squares(targets)) Add({Shifted(to, -step), to, kPawn, MoveKind::kNormal});
  }
  void AddPromotions(Bitboard targets, int step, Role role) {
    for (Square to : Squares(targets)) Add({Shifted(to, -step), to, role, MoveKind::kPromotion});
  }
  void AddDrops(Role role, Bitboard targets) {
    for (Square to : Squares(targets)) Add({to, to, role, MoveKind::kDrop});
  }
};

class MoveList : public MoveVisitor<MoveList> {
 public:
  // Enough for any placement at all: a square is reached by at most eight rays, eight knights and
  // five drops, and 24 promotions have four further choices each.
  static constexpr size_t kCapacity = 64 * (8 + 8 + 5) + 24 * 4 + 2;

  // Written out so that `MoveList{}` does not zero the storage.
  MoveList() {}  // NOLINT(modernize-use-equals-default)

  void Visit(Move move) { moves_[size_++] = move; }
  void clear() { size_ = 0; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](size_t index) const { return moves_[index]; }
  Move* begin() { return moves_.data(); }
  Move* end() { return moves_.data() + size_; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  size_t size_ = 0;
  std::array<Move, kCapacity> moves_;
};

// The moves from one set of squares to another. Drops ignore `from`.
struct MaskedMoveList : MoveList {
  MaskedMoveList(Bitboard from, Bitboard to) : from_mask(from), to_mask(to) {}
  Bitboard from_mask;
  Bitboard to_mask;
};

struct MoveCounter : MoveSink {
  void Add(Move /*move*/) { ++count; }
  void Add(Role /*role*/, Square /*from*/, Bitboard targets) { count += Count(targets); }
  void AddPawns(Bitboard targets, int /*step*/) { count += Count(targets); }
  void AddPromotions(Bitboard targets, int /*step*/, Role /*role*/) { count += Count(targets); }
  void AddDrops(Role /*role*/, Bitboard targets) { count += Count(targets); }
  int count = 0;
};

// Stops at the first move.
struct MoveDetector : MoveSink {
  void Add(Move move) { reached |= Bit(move.to); }
  void Add(Role /*role*/, Square /*from*/, Bitboard targets) { reached |= targets; }
  void AddPawns(Bitboard targets, int /*step*/) { reached |= targets; }
  void AddPromotions(Bitboard targets, int /*step*/, Role /*role*/) { reached |= targets; }
  void AddDrops(Role /*role*/, Bitboard targets) { reached |= targets; }
  bool Satisfied() const { return reached != 0; }
  Bitboard reached = 0;
};

}  // namespace flagfall
