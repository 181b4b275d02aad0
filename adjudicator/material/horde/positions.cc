#include "adjudicator/material/horde/positions.h"

#include <algorithm>
#include <optional>

#include "adjudicator/board/board.h"
#include "adjudicator/material/horde/table.h"
#include "adjudicator/material/retraction.h"
#include "adjudicator/material/symmetry.h"

namespace flagfall {
namespace {

constexpr int kTriesPerStep = 12;
constexpr size_t kLongestWalk = 200;

// Whether `differs` holds for an army that is one man or one promotion away.
template <typename Differs>
bool AnyNeighbour(const Army& army, const Differs& differs) {
  return std::ranges::any_of(Army::kKinds, [&](Army::Kind kind) {
    const Army more = army.With(kind);
    const Army fewer = army.With(kind, -1);
    return differs(more) || (army.counts[Army::kPawns] && differs(more.With(Army::kPawns, -1))) ||
           (army.counts[kind] && (differs(fewer) || differs(fewer.With(Army::kPawns))));
  });
}

// The men of `army` that `other` lacks.
Army Excess(const Army& army, const Army& other) {
  Army excess;
  for (Army::Kind kind : Army::kKinds) {
    excess.counts[kind] = std::max(0, army.counts[kind] - other.counts[kind]);
  }
  return excess;
}

}  // namespace

std::vector<HordeClass> HordeBoundaryClasses() {
  std::vector<HordeClass> classes;
  const std::vector<Army> blacks = ArmiesUpTo(5);
  for (const Army& white : ArmiesUpTo(4)) {
    if (white.Size() == 0) continue;
    for (const Army& black : blacks) {
      const bool verdict = HordeCanMate(white, black);
      const auto white_differs = [&](const Army& other) {
        return other.Size() > 0 && HordeCanMate(other, black) != verdict;
      };
      const auto black_differs = [&](const Army& other) {
        return HordeCanMate(white, other) != verdict;
      };
      if (AnyNeighbour(white, white_differs) || AnyNeighbour(black, black_differs)) {
        classes.push_back({white, black});
      }
    }
  }
  std::ranges::stable_sort(
      classes, {}, [](const HordeClass& men) { return men.white.Size() + men.black.Size(); });
  return classes;
}

const HordeExample& HordeExampleMaker::Of(const HordeClass& material) {
  const std::optional<Position> mate = HordeMatingPattern(material.white, material.black);
  // Some mates have only a short past, so each failure asks for less.
  for (int length = 2 + random_.Below(16);; length = std::max(1, length - 1)) {
    example_.line.clear();
    if (mate ? PlayBackFrom(*mate, material, length) : Scatter(material)) return example_;
  }
}

const HordeExample& HordeExampleMaker::Any() {
  const bool winnable = random_.OneIn(2);
  for (;;) {
    const Army white = random_.AnyArmy(1 + random_.Below(winnable ? 4 : 2));
    const Army black = random_.AnyArmy(random_.Below(8));
    if (HordeCanMate(white, black) == winnable) return Of({white, black});
  }
}

bool HordeExampleMaker::Scatter(const HordeClass& material) {
  Position& pos = example_.pos = {.turn = random_.AnyColor(), .variant = Variant::kHorde};
  random_.Place(pos, kBlack, kKing);
  random_.Place(pos, kWhite, material.white);
  random_.Place(pos, kBlack, material.black);
  return Count(HordeCheckers(pos)) <= (pos.turn == kBlack) && !EndingOf(pos).IsOver();
}

bool HordeExampleMaker::AddBystanders(Color color, const Army& army) {
  Position& pos = example_.pos;
  const Bitboard checkers = HordeCheckers(pos);
  for (Army::Kind kind : Army::kKinds) {
    for (int left = army.counts[kind], tries = kTriesPerStep * left; left > 0;) {
      if (tries-- == 0) return false;
      Position next = pos;
      random_.Place(next, color, Army::RoleOf(kind), Army::SquaresOf(kind));
      if (HordeCheckers(next) != checkers || !EndingOf(next).IsOver()) continue;
      pos = next;
      --left;
    }
  }
  return true;
}

bool HordeExampleMaker::PlayBackFrom(const Position& mate, const HordeClass& material,
                                     size_t least) {
  example_.pos = kSymmetriesThatKeepShades[random_.Below(4)](mate);  // Patterns have no pawns.
  std::array<Army, 2> promoted;  // The pattern's men that must go back to being pawns.
  for (Color color : kColors) {
    const Army& wanted = color == kWhite ? material.white : material.black;
    const Army in_pattern = Army::Of(mate, color);
    promoted[color] = Excess(in_pattern, wanted);
    const Army rest = Excess(wanted, in_pattern).With(Army::kPawns, -promoted[color].Size());
    if (!AddBystanders(color, rest)) return false;
  }
  std::vector<Move>& line = example_.line;
  while (line.size() < least || promoted[kWhite].Size() + promoted[kBlack].Size() > 0) {
    const Color mover = Opponent(example_.pos.turn);
    // Pawns soon run out of moves to take back, so White keeps its pieces until Black is done.
    const bool may_unpromote = mover == kBlack || promoted[kBlack].Size() == 0;
    bool taken_back = false;
    for (int tries = 0; tries < kTriesPerStep && !taken_back; ++tries) {
      taken_back = TakeBack(promoted[mover], may_unpromote);
    }
    if (!taken_back || line.size() > kLongestWalk) return false;
  }
  std::ranges::reverse(line);
  return true;
}

bool HordeExampleMaker::TakeBack(Army& promoted, bool may_unpromote) {
  Position& pos = example_.pos;
  const Color mover = Opponent(pos.turn);
  Bitboard former_pawns = 0;
  for (Army::Kind kind : Army::kKinds) {
    if (promoted.counts[kind] && may_unpromote)
      former_pawns |= Army::MenOf(pos, kind) & pos.Men(mover);
  }
  // A check is usually the checker's doing, but may have been discovered.
  Bitboard men = mover == kWhite && !random_.OneIn(4) ? HordeCheckers(pos) : 0;
  if (!men) men = former_pawns && !random_.OneIn(4) ? former_pawns : pos.Men(mover);
  const Square to = random_.AnyOf(men);
  const Bitboard last_rank = Has(former_pawns, to) ? RelativeRankMask(mover, 7) : 0;
  const bool unpromotes = Has(last_rank, to);
  Bitboard origins =
      unpromotes ? Forward(pos.turn, Bit(to)) & ~pos.Occupied() : QuietOrigins(pos, to);
  if ((origins & last_rank) && !random_.OneIn(4)) origins &= last_rank;
  if (!origins) return false;
  const Move move = {random_.AnyOf(origins), to, pos.RoleAt(to),
                     unpromotes ? MoveKind::kPromotion : MoveKind::kNormal};
  const Position before = Retracted(pos, move);
  if (Count(HordeCheckers(before)) > (mover == kBlack)) return false;
  for (Army::Kind kind : Army::kKinds) {
    if (unpromotes && Has(Army::MenOf(pos, kind), to)) --promoted.counts[kind];
  }
  pos = before;
  example_.line.push_back(move);
  return true;
}

}  // namespace flagfall
