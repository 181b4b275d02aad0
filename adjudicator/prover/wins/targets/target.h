// Winning positions to head for, found by the same tests that try to prove that there are none.
// Where a proof fails narrowly, the position that spoils it is often the only way to win.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/search/rng.h"

namespace flagfall {

// A guess: nothing rests on it until the moves have been played.
class Target {
 public:
  // One of the wins within `reach`, a different one each time. Finding none proves nothing.
  static std::optional<Target> Pick(const Position& pos, const Reach& reach, Color winner,
                                    Rng& rng);

  // About how many moves `pos` is from the target.
  int Distance(const Position& pos) const;

 private:
  // A square of the target that some piece has to get to.
  struct Slot {
    Color color;
    Role role;
    bool moves_last;  // It gives the mate, or blocks the last pawn.
    // Moves needed, by the square of a piece in the right role, and of a pawn.
    std::array<uint8_t, 64> piece_moves;
    std::array<uint8_t, 64> pawn_moves;
  };

  Target(const Position& pos, const Position& win, const Reach& reach, Color winner);
  static Slot SlotFor(const Position& win, Square square, Bitboard open);
  void TraceKingPaths(const Slot& slot);
  // About how many moves would clear the `path` of the loser's king, and leave it unattacked.
  int Hindrances(const Position& pos, Bitboard path) const;

  Color winner_;
  bool by_stalemate_;
  Bitboard walls_;
  Bitboard white_walls_;
  std::vector<Slot> slots_;
  // By the square of the loser's king: one shortest way to his slot.
  std::array<Bitboard, 64> king_paths_{};
};

}  // namespace flagfall
