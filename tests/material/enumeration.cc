#include "tests/material/enumeration.h"

#include <algorithm>
#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {
namespace {

constexpr Bitboard kQueenside = kFileA * 0xf;
constexpr Bitboard kOneEighthOfBoard = 0x080c0e0f;

// Spares most positions the search for a move. In these variants a win needs a check, or a blast.
bool MayBeWon(const Position& pos, Color winner) {
  const bool by_check = HasStandardRules(pos.variant) || pos.variant == Variant::kThreeCheck ||
                        pos.variant == Variant::kAtomic ||
                        (pos.variant == Variant::kHorde && winner == kWhite);
  return !by_check || !pos.Men(Opponent(winner), kKing) || (pos.turn != winner && InCheck(pos));
}

class Enumerator {
 public:
  Enumerator(Variant variant, const DeniesWin& denies) : variant_(variant), denies_(denies) {}

  // A man is a number: his role, plus six if he is black. The lists are in falling order.
  void ChooseMen(int left, int highest) {
    if (left == 0) return PlaceAll();
    for (int man = highest; man >= 0; --man) {
      men_.push_back(man);
      ChooseMen(left - 1, man);
      men_.pop_back();
    }
  }

  Enumeration result;

 private:
  static Color ColorOfMan(int man) { return man < 6 ? kWhite : kBlack; }
  static Role RoleOfMan(int man) { return static_cast<Role>(man % 6); }

  void PlaceAll() {
    const auto kings = [&](Color color) { return std::ranges::count(men_, 6 * color + kKing); };
    const bool right_kings = kings(kBlack) == 1 && kings(kWhite) == (variant_ != Variant::kHorde);
    if (!right_kings && variant_ != Variant::kAntichess) return;
    const uint64_t before = result.positions;
    Place({.variant = variant_}, 0);
    result.classes += result.positions > before;
  }

  // The first man's square settles the symmetry, so a twin of his may stand anywhere.
  Bitboard SquaresFor(const Position& pos, size_t index) const {
    const int man = men_[index];
    Bitboard squares = ~pos.Occupied();
    if (index == 0) {
      const bool pawns = std::ranges::count(men_, kPawn, RoleOfMan) > 0;
      squares &= pawns ? kQueenside : kOneEighthOfBoard;
    } else if (man == men_[index - 1] && man != men_[0]) {
      squares &= Bit(First(pos.Men(ColorOfMan(man), RoleOfMan(man)))) - 1;
    }
    return squares;
  }

  void Place(const Position& pos, size_t index) {
    const bool last = index + 1 == men_.size();
    for (Square square : Squares(SquaresFor(pos, index))) {
      if (!result.failure.empty()) return;
      Position next = pos;
      next.Put(ColorOfMan(men_[index]), RoleOfMan(men_[index]), square);
      last ? Examine(next) : Place(next, index + 1);
    }
  }

  void Examine(Position& pos) {
    for (Color turn : kColors) {
      pos.turn = turn;
      if (!denies_(pos, kWhite) || FindSetupFault(pos) != SetupFault::kNone) continue;
      ++result.positions;
      if (!StaysDenied(pos, kWhite, denies_)) result.failure = WriteFen(pos);
    }
  }

  Variant variant_;
  const DeniesWin& denies_;
  std::vector<int> men_;
};

}  // namespace

bool MaterialDeniesWin(const Position& pos, Color winner) {
  return InsufficientMaterial(pos, winner) != MaterialRule::kNone;
}

bool StaysDenied(const Position& pos, Color winner, const DeniesWin& denies) {
  return std::ranges::all_of(LegalMoves(pos), [&](Move move) {
    const Position next = Played(pos, move);
    const bool denied = denies(next, winner);
    if (denied && !MayBeWon(next, winner)) return true;
    const Ending ending = EndingOf(next);
    return ending.IsOver() ? !ending.IsWonBy(winner) : denied;
  });
}

Enumeration EnumeratePlacements(Variant variant, int men, const DeniesWin& denies) {
  Enumerator enumerator(variant, denies);
  enumerator.ChooseMen(men, 11);
  return enumerator.result;
}

}  // namespace flagfall
