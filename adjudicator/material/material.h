// Verdicts from material alone. docs/proofs.md says why each rule is sound.
#pragma once

#include <cstdint>
#include <string>

#include "adjudicator/board/position.h"

namespace flagfall {

enum class MaterialRule : uint8_t {
  kNone,  // The material does not rule a win out.
  kBareKing,
  kLoneKnight,
  kLoneBishop,  // The next rule, in the singular. Records do not tell the two apart.
  kBishopsOfOneShade,
  kNoHordePattern,
  kAtomicTooFewToMate,
  kAtomicBishopsNeverMeet,
  kAntichessKnightParity,
  kAntichessUntouchableBishop,
  kCrazyhouseLoneMinor,
};

// InsufficientMaterial() without its shortcut.
MaterialRule FindMaterialRule(const Position& pos, Color winner);

// Any rule but kNone guarantees that no sequence of one or more legal moves from `pos`, composed
// or not, ends in a win for `winner`. A win that is already on the board is the caller's to see.
// The prover asks after every capture, so this takes nanoseconds.
inline MaterialRule InsufficientMaterial(const Position& pos, Color winner) {
  const Bitboard own = pos.Men(winner);
  const bool plenty =
      pos.WayOf(winner) == WayToWin::kRunOutOfMoves
          ? (pos.Men(Opponent(winner)) & ~(pos.Men(kKnight) | pos.Men(kBishop))) != 0
          : (own & (pos.Men(kPawn) | pos.Men(kQueen) |
                    (kStandardChess.Has(pos.variant) ? pos.Men(kRook) : 0))) &&
                Several(own);
  return plenty ? MaterialRule::kNone : FindMaterialRule(pos, winner);
}

// A stable name for records, such as "bare_king".
std::string MaterialRuleKey(MaterialRule rule);
// A clause without full stop, to follow "because".
std::string ExplainMaterialRule(MaterialRule rule, Color winner);

}  // namespace flagfall
