#include "adjudicator/material/antichess_stalemate.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace flagfall {
namespace {

// Within any two adjacent ranks a piece can step left and right by at most two files. So pieces
// that block one another without pawns number at least four in each of four such strips.
constexpr int kSmallestKnotOfPieces = 16;
// Past this many steps, the answer is "maybe".
constexpr int kKnotBudget = 2000;

// A part of a stalemate. The men that are in no knot can be given away, and do not matter.
struct Knot {
  Bitboard own = 0;      // Squares that must hold the side's men...
  Bitboard settled = 0;  // ...and those for which a man has been chosen.
  std::array<Bitboard, 6> by_role{};
  Bitboard origins = 0;   // Where the pawns among them stand now.
  Bitboard unmoved = 0;   // Those of them that are already in place, and so have never moved.
  Bitboard blockers = 0;  // The opponent's bishops.
  // The men not yet used. Bishops that cannot be taken must all be used.
  std::array<int8_t, 6> spare{};
  int8_t spare_untouchables = 0;
};

class KnotSearch {
 public:
  // Only bishops on `allowed` squares start a knot.
  KnotSearch(const Position& pos, Color side, Bitboard allowed)
      : side_(side),
        allowed_(allowed),
        men_(Count(pos.Men(side))),
        blockers_(Count(pos.Men(Opponent(side)))),
        their_shade_(SameShade(First(pos.Men(Opponent(side))))),
        pawns_(pos.Men(side, kPawn)),
        untouchables_(pos.Men(side, kBishop) & ~their_shade_) {
    for (Role role : kRoles)
      loose_.spare[role == kKing ? kQueen : role] += Count(pos.Men(side, role));
    loose_.spare_untouchables = Count(untouchables_);
    loose_.spare[kBishop] -= loose_.spare_untouchables;
  }

  bool MayTie() { return MayComplete(loose_); }
  // A search meets the same men over and over, with other pieces on other squares.
  bool MayTieAsRemembered() {
    using Men = std::tuple<Bitboard, Bitboard, Bitboard, Color, int, std::array<int8_t, 6>>;
    constexpr int kSlotBits = 8;
    thread_local std::array<std::pair<Men, bool>, 1 << kSlotBits> answers;
    const Men men{pawns_, untouchables_, their_shade_, side_, blockers_, loose_.spare};
    const uint64_t mixed =
        (pawns_ * 3 + untouchables_ +
         std::bit_cast<uint32_t>(std::array{loose_.spare[kKnight], loose_.spare[kBishop],
                                            loose_.spare[kRook], loose_.spare[kQueen]})) *
        0x9E3779B97F4A7C15;
    auto& answer = answers[mixed >> (64 - kSlotBits)];
    if (answer.first != men) answer = {men, MayTie()};
    return answer.second;
  }
  // Nothing if MayTie() only gave up.
  const std::optional<Knot>& tied() const { return tied_; }

 private:
  bool MayComplete(const Knot& knot) {
    if (Count(knot.own) > men_) return false;
    if (--budget_ < 0) return true;
    if (const Bitboard open = knot.own & ~knot.settled) {
      const Square square = First(open);
      return MayHoldPawn(knot, square) || MayHoldPiece(knot, square, kBishop) ||
             MayHoldPiece(knot, square, kRook) || MayHoldPiece(knot, square, kKnight) ||
             MayHoldPiece(knot, square, kQueen);
    }
    const Bitboard wanted = SquaresForMissingBishop(knot);
    if (!wanted) {
      if (PawnSetAttacks(side_, knot.by_role[kPawn]) & knot.blockers) return false;
      tied_ = knot;
      return true;
    }
    const Bitboard free = wanted & ~knot.own & allowed_;
    for (Bitboard squares : {free & kCorners, free & ~kCorners}) {
      for (Square square : Squares(squares)) {
        if (MayHoldPiece(knot, square, kBishop)) return true;
      }
    }
    return false;
  }

  // Where another untouchable bishop has to go, or nothing if each has a place that it can get to.
  Bitboard SquaresForMissingBishop(const Knot& knot) const {
    for (Square bishop : Squares(knot.unmoved & ~their_shade_ ? untouchables_ : 0)) {
      Bitboard region = Bit(bishop);
      for (Bitboard before = 0; region != before;) {
        before = region;
        region |= DiagonalSteps(region) & ~knot.unmoved;
      }
      if (!(region & knot.by_role[kBishop])) return region;
    }
    return knot.spare_untouchables > 0 ? ~their_shade_ : 0;
  }

  bool PawnMayReach(Square from, Square to) const {
    const int advance = RelativeRank(side_, to) - RelativeRank(side_, from);
    const int captures = std::abs(FileOf(to) - FileOf(from));
    return captures <= advance && captures < blockers_ && !Has(kBackRanks, to);
  }

  bool MayHoldPawn(Knot knot, Square square) {
    if (knot.spare[kPawn]-- == 0) return false;
    for (Square origin : Squares(pawns_ & ~knot.origins)) {
      if (!PawnMayReach(origin, square)) continue;
      Knot fuller = knot;
      fuller.origins |= Bit(origin);
      if (origin == square) fuller.unmoved |= Bit(square);
      if (MayBlockPawn(fuller, square)) return true;
    }
    return false;
  }

  bool MayBlockPawn(Knot knot, Square square) {
    knot.by_role[kPawn] |= Bit(square);
    knot.settled |= Bit(square);
    const Bitboard ahead = Forward(side_, Bit(square));
    if ((ahead & their_shade_ & ~knot.own) && Count(knot.blockers) < blockers_) {
      Knot blocked = knot;
      blocked.blockers |= ahead;
      if (MayComplete(blocked)) return true;
    }
    knot.own |= ahead;
    return MayComplete(knot);
  }

  // A king is blocked exactly when a queen would be, and counts as one.
  bool MayHoldPiece(Knot knot, Square square, Role role) {
    const Bitboard steps = Attacks(role, side_, square, kAllSquares);
    knot.own |= steps | Bit(square);
    if (Count(knot.own) > men_ || (steps & knot.blockers)) return false;
    const bool untouchable = role == kBishop && !Has(their_shade_, square);
    knot.by_role[role] |= Bit(square);
    int8_t& spare = untouchable ? knot.spare_untouchables : knot.spare[role];
    if (spare > 0) {
      --spare;
    } else if (role == kQueen || knot.spare[kPawn]-- == 0) {  // A rook is the better promotion.
      return false;
    }
    knot.settled |= Bit(square);
    return MayComplete(knot);
  }

  Color side_;
  Bitboard allowed_;
  int men_;
  int blockers_;
  Bitboard their_shade_;
  Bitboard pawns_;
  Bitboard untouchables_;
  Knot loose_;
  std::optional<Knot> tied_;
  int budget_ = kKnotBudget;
};

}  // namespace

bool HasUntouchableBishop(const Position& pos, Color side) {
  const Bitboard other = pos.Men(Opponent(side));
  if (!other) return false;
  const Bitboard their_shade = SameShade(First(other));
  return !(other & ~(pos.Men(kBishop) & their_shade)) && (pos.Men(side, kBishop) & ~their_shade);
}

bool MayBeStalematedByBishops(const Position& pos, Color side) {
  if (!pos.Men(side, kPawn)) return Count(pos.Men(side)) >= kSmallestKnotOfPieces;
  return KnotSearch(pos, side, kAllSquares).MayTieAsRemembered();
}

std::optional<Position> FindStalemateByBishops(const Position& pos, Color side, Bitboard allowed) {
  if (!HasUntouchableBishop(pos, side)) return std::nullopt;
  KnotSearch search(pos, side, allowed);
  if (!search.MayTie() || !search.tied()) return std::nullopt;
  Position stalemate = {.by_role = search.tied()->by_role, .turn = side, .variant = pos.variant};
  stalemate.by_color[side] = search.tied()->own;
  for (Square square : Squares(search.tied()->blockers))
    stalemate.Put(Opponent(side), kBishop, square);
  return stalemate;
}

}  // namespace flagfall
