// One side's material as the Horde table sees it: the men other than the king, with bishops told
// apart by shade.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"

namespace flagfall {

struct Army {
  // Pawns come last, so that a promotion leads to an earlier kind.
  enum Kind : uint8_t { kQueens, kRooks, kLightBishops, kDarkBishops, kKnights, kPawns };
  static constexpr std::array<Kind, 6> kKinds = {kQueens,      kRooks,   kLightBishops,
                                                 kDarkBishops, kKnights, kPawns};
  static constexpr std::string_view kLetters = "QRLDNP";

  std::array<uint8_t, 6> counts{};

  static Army Of(const Position& pos, Color color) {
    Army army;
#pragma GCC unroll 6
    for (Kind kind : kKinds) army.counts[kind] = Count(pos.Men(color) & MenOf(pos, kind));
    return army;
  }
  // `letters` are from kLetters.
  static constexpr Army Spelt(std::string_view letters) {
    Army army;
    for (char letter : letters) ++army.counts[kLetters.find(letter)];
    return army;
  }

  static constexpr Role RoleOf(Kind kind) {
    return std::array{kQueen, kRook, kBishop, kBishop, kKnight, kPawn}[kind];
  }
  // Where a man of this kind may stand. The horde's pawns on the first rank are left out.
  static constexpr Bitboard SquaresOf(Kind kind) {
    return std::array{kAllSquares,  kAllSquares, kLightSquares,
                      kDarkSquares, kAllSquares, ~kBackRanks}[kind];
  }
  static Bitboard MenOf(const Position& pos, Kind kind) {
    return pos.Men(RoleOf(kind)) & (kind == kPawns ? kAllSquares : SquaresOf(kind));
  }

  constexpr int Size() const {
    int size = 0;
    for (int count : counts) size += count;
    return size;
  }
  constexpr Army With(Kind kind, int more = 1) const {
    Army army = *this;
    army.counts[kind] += more;
    return army;
  }
  constexpr Army WithShadesSwapped() const {
    Army army = *this;
    std::swap(army.counts[kLightBishops], army.counts[kDarkBishops]);
    return army;
  }

  // How many men of `wanted` this army lacks as it stands.
  constexpr int Shortfall(const Army& wanted) const {
    int missing = 0;
    for (Kind kind : kKinds) missing += std::max(0, wanted.counts[kind] - counts[kind]);
    return missing;
  }
  // Whether promotions, and leaving men aside, can turn this army into `wanted`.
  constexpr bool CanForm(const Army& wanted) const {
    const int spare_pawns = counts[kPawns] - wanted.counts[kPawns];
    return Shortfall(wanted) <= spare_pawns;
  }

  // The inverse of Spelt(), strongest man first.
  std::string Letters() const;

  friend constexpr auto operator<=>(const Army&, const Army&) = default;
};

// Every army of up to `most` men, the empty one included, smallest first.
std::vector<Army> ArmiesUpTo(int most);

// Reads letters such as "RB", in either case. "B" is a bishop of any shade, so there may be several
// readings; of two that are mirror images, the one with more light bishops is kept.
absl::StatusOr<std::vector<Army>> ParseArmies(std::string_view text);

// "a rook and two light-squared bishops", or "nothing".
std::string DescribeArmy(const Army& army);

}  // namespace flagfall
