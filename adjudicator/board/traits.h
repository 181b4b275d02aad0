// What sets each variant apart. Code outside board/ asks these, and does not name variants:
//   if (pos.traits().drops) ...        if constexpr (V::kTraits.explosions) ...
// Only an argument that holds for some variants and not for others names them, in a VariantSet.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "adjudicator/board/types.h"

namespace flagfall {

// Switch over this without a default, so that a new way has to be thought about everywhere.
enum class WayToWin : uint8_t {
  kMate,
  kMateOrHill,       // Or the king reaches the centre.
  kMateOrChecks,     // Or the side has given enough checks.
  kMateOrExplosion,  // Or the enemy king is blown up.
  kCaptureAll,       // The enemy has no piece left.
  kRunOutOfMoves,    // The side has no move, or no piece.
  kRace,             // The king is first on the eighth rank.
};

// The defaults are those of standard chess, but for the first two, which each variant must claim.
struct VariantTraits {
  std::array<WayToWin, 2> way_to_win;  // By colour.
  bool standard_rules = false;         // It differs from standard chess only in where it starts.
  // By colour: the side has one king, which it may not leave in check.
  std::array<bool, 2> royal_king = {true, true};
  bool drops = false;       // A captured piece changes sides, and may be put back on the board.
  bool explosions = false;  // A capture destroys the captor and the pieces around; no king takes.
  bool compulsory_captures = false;
  bool checks = true;  // A move may give check.
  bool castling = true;
  bool pawns = true;
  bool move_limit = true;  // A long run without a capture or a pawn move can end the game.

  constexpr bool EitherWinsBy(WayToWin way) const {
    return way_to_win[kWhite] == way || way_to_win[kBlack] == way;
  }
  constexpr bool CountsChecks() const { return EitherWinsBy(WayToWin::kMateOrChecks); }
  // Otherwise kings are ordinary pieces: they can be taken, and a pawn may promote to one.
  constexpr bool HasRoyalKings() const { return royal_king[kWhite] || royal_king[kBlack]; }
  // The side has no king at all, and its pawns may stand on its first rank.
  constexpr bool IsHorde(Color color) const {
    return way_to_win[Opponent(color)] == WayToWin::kCaptureAll;
  }
  constexpr bool HasHorde() const { return EitherWinsBy(WayToWin::kCaptureAll); }
};

inline constexpr auto kTraitsByVariant = [] {
  const auto describe = [](Variant variant) -> VariantTraits {
    using enum WayToWin;
    switch (variant) {
      case Variant::kStandard:
      case Variant::kChess960:
      case Variant::kFromPosition:
        return {.way_to_win = {kMate, kMate}, .standard_rules = true};
      case Variant::kKingOfTheHill:
        return {.way_to_win = {kMateOrHill, kMateOrHill}};
      case Variant::kThreeCheck:
        return {.way_to_win = {kMateOrChecks, kMateOrChecks}};
      case Variant::kAntichess:
        return {.way_to_win = {kRunOutOfMoves, kRunOutOfMoves},
                .royal_king = {false, false},
                .compulsory_captures = true,
                .checks = false,
                .castling = false};
      case Variant::kAtomic:
        return {.way_to_win = {kMateOrExplosion, kMateOrExplosion}, .explosions = true};
      case Variant::kHorde:
        return {.way_to_win = {kMate, kCaptureAll}, .royal_king = {false, true}};
      case Variant::kRacingKings:
        return {.way_to_win = {kRace, kRace}, .checks = false, .castling = false, .pawns = false};
      case Variant::kCrazyhouse:
        return {.way_to_win = {kMate, kMate}, .drops = true, .move_limit = false};
    }
    __builtin_unreachable();  // Reaching this while compiling is an error.
  };
  std::array<VariantTraits, kVariants.size()> table{};
  for (Variant variant : kVariants) table[static_cast<size_t>(variant)] = describe(variant);
  return table;
}();

constexpr const VariantTraits& TraitsOf(Variant variant) {
  return kTraitsByVariant[static_cast<size_t>(variant)];
}
constexpr bool HasStandardRules(Variant variant) { return TraitsOf(variant).standard_rules; }
constexpr bool HasMoveLimit(Variant variant) { return TraitsOf(variant).move_limit; }

// The variants for which something has been shown to hold. A new variant is in no set.
class VariantSet {
 public:
  constexpr VariantSet(std::initializer_list<Variant> variants) {
    for (Variant variant : variants) bits_ |= 1U << static_cast<int>(variant);
  }
  constexpr bool Has(Variant variant) const { return bits_ >> static_cast<int>(variant) & 1; }
  constexpr VariantSet With(VariantSet more) const {
    more.bits_ |= bits_;
    return more;
  }

 private:
  uint32_t bits_ = 0;
};

inline constexpr VariantSet kStandardChess = {Variant::kStandard, Variant::kChess960,
                                              Variant::kFromPosition};

}  // namespace flagfall
