#include "adjudicator/rules/lichess/horde_table.h"

#include <algorithm>
#include <array>

namespace flagfall {
namespace {

// Kinds of men, a bit each. The table is read twice, once with each shade as "these" bishops.
enum HordeKinds : uint8_t {
  kP = 1,
  kN = 2,
  kThese = 4,
  kThose = 8,
  kR = 16,
  kQ = 32,
  kB = kThese | kThose,
  kAny = 63,
};
using KindCounts = std::array<int, 6>;

struct AtLeast {
  int count = 0;
  int kinds = 0;
};

// The horde can mate if all the conditions of some row hold. Black's king is never counted.
struct SufficientRow {
  std::array<AtLeast, 3> white;
  std::array<AtLeast, 3> black{};
  int black_bishops_per_shade = 2;
};

// clang-format off
constexpr SufficientRow kSufficientRows[] = {
    // White covers every flight square alone.
    {{{{4, kAny}}}},
    {{{{1, kP | kQ}, {2, kAny}}}},
    {{{{1, kR}, {2, kR | kN}}}},
    {{{{1, kR}, {2, kB}}}},
    {{{{1, kThese}, {1, kThose}, {3, kAny}}}},
    {{{{2, kN}, {3, kAny}}}},
    // Three men, or two, with help from Black.
    {{{{1, kN}, {2, kThese}}},      {{{1, kAny}}}},
    {{{{1, kR}, {1, kThese}}},      {{{1, kAny & ~kThese}}}},
    {{{{2, kN}}},                   {{{1, kP | kN | kB}}}},
    {{{{1, kThese}, {1, kThose}}},  {{{1, kP | kB}}}},
    {{{{1, kThese}, {1, kThose}}},  {{{1, kN}, {1, kR | kQ}}}},
    {{{{1, kN}, {1, kThese}}},      {{{1, kP | kThose}}}},
    {{{{1, kN}, {1, kThese}}},      {{{2, kAny & ~kThese}}}},
    {{{{2, kThese}}},               {{{2, kP | kN | kThose}}}},
    // One man. A pawn stands for a queen or a knight.
    {{{{1, kQ | kP}}},              {{{1, kP | kR}}}},
    {{{{1, kQ | kP}}},              {{{2, kThese}}}},
    {{{{1, kR}}},                   {{{1, kP | kR}, {1, kP | kN}, {2, kP | kN | kR}}}},
    {{{{1, kThese}}},               {{{2, kP | kThose}}}},
    {{{{1, kN | kP}}},              {{{3, kAny}, {1, kP | kN}, {2, kAny & ~kQ}}}, 1},
    {{{{1, kN | kP}}},              {{{3, kAny}, {1, kR}, {1, kB}}}, 1},
};
// clang-format on

KindCounts CountKinds(const Position& pos, Color color, Bitboard these) {
  const Bitboard bishops = pos.Men(color, kBishop);
  return {Count(pos.Men(color, kPawn)), Count(pos.Men(color, kKnight)),
          Count(bishops & these),       Count(bishops & ~these),
          Count(pos.Men(color, kRook)), Count(pos.Men(color, kQueen))};
}

bool MeetsAll(const KindCounts& men, int bishops_per_shade, const std::array<AtLeast, 3>& needs) {
  return std::ranges::all_of(needs, [&](AtLeast need) {
    int count = 0;
    for (size_t index = 0; index < men.size(); ++index) {
      const int kind = 1 << index;
      if (need.kinds & kind)
        count += kind & kB ? std::min(men[index], bishops_per_shade) : men[index];
    }
    return count >= need.count;
  });
}

}  // namespace

bool LichessHordeLacksMaterial(const Position& pos) {
  for (Bitboard these : {kLightSquares, kDarkSquares}) {
    const KindCounts white = CountKinds(pos, kWhite, these);
    const KindCounts black = CountKinds(pos, kBlack, these);
    for (const SufficientRow& row : kSufficientRows) {
      if (MeetsAll(white, 2, row.white) &&
          MeetsAll(black, row.black_bishops_per_shade, row.black)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace flagfall
