#include "adjudicator/material/horde/patterns.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "adjudicator/board/board.h"
#include "adjudicator/material/retraction.h"
#include "adjudicator/material/symmetry.h"

namespace flagfall {
namespace {

// Any larger army holds one that mates unaided, or is all bishops of one shade. Of those, even
// the third adds nothing: the squares that they leave open are on the other shade.
constexpr int kMostWhiteMen = 4;

HordePattern Mirrored(const HordePattern& pattern) {
  HordePattern image = {pattern.white.WithShadesSwapped(), pattern.black.WithShadesSwapped(),
                        kMirror(pattern.mate), kMirror(pattern.start), pattern.line};
  for (Move& move : image.line) move = {kMirror(move.from), kMirror(move.to), move.role, move.kind};
  return image;
}

// The first quiet last move of the side not to move whose earlier position satisfies `accept`.
template <typename Accept>
std::optional<Move> FindLastMove(const Position& pos, const Accept& accept) {
  for (Square to : Squares(pos.Men(Opponent(pos.turn)))) {
    for (Square from : Squares(QuietOrigins(pos, to))) {
      const Move move = {from, to, pos.RoleAt(to), MoveKind::kNormal};
      if (accept(Retracted(pos, move))) return move;
    }
  }
  return std::nullopt;
}

// Black's tempo may be a step out of check, provided that White could have given that check.
bool FindWayIn(HordePattern& pattern, bool tempo_in_check) {
  const auto quiet = [](const Position& pos) { return !HordeCheckers(pos); };
  const auto reachable = [&](const Position& pos) { return FindLastMove(pos, quiet).has_value(); };
  std::optional<Move> tempo;
  const std::optional<Move> mate = FindLastMove(pattern.mate, [&](const Position& before) {
    if (!quiet(before)) return false;
    tempo = FindLastMove(before, quiet);
    if (!tempo && tempo_in_check) tempo = FindLastMove(before, reachable);
    return tempo.has_value();
  });
  if (!mate || !tempo) return false;
  pattern.line = {*tempo, *mate};
  pattern.start = Retracted(Retracted(pattern.mate, *mate), *tempo);
  return true;
}

// The empty squares on which one more black man would make `reply` illegal.
Bitboard Preventions(const Position& pos, Move reply) {
  return (reply.role == kKing ? Bit(reply.to) : Between(reply.from, reply.to)) & ~pos.Occupied();
}

bool CanHaveUncovered(const Position& pos, Square mover, Square slider) {
  return QuietOrigins(pos, mover) & Between(slider, pos.King(kBlack));
}

class PatternFinder {
 public:
  explicit PatternFinder(PatternSearch search) : search_(search) {}

  std::vector<HordePattern> Run() && {
    for (const Army& white : ArmiesUpTo(kMostWhiteMen)) {
      const int bishops =
          std::max(white.counts[Army::kLightBishops], white.counts[Army::kDarkBishops]);
      if (white.counts[Army::kPawns] > 0 || bishops > search_.bishops_per_shade) continue;
      white_ = white;
      enough_ = PatternsFor(white_, found_);
      // A mate with a free tempo is the better example, so it gets the first chance.
      if (search_.needs_last_moves && white.Size() < kMostWhiteMen) PlaceKing(false);
      PlaceKing(true);
    }
    std::ranges::sort(found_, [](const HordePattern& a, const HordePattern& b) {
      return std::tuple(a.white.Size(), b.white, a.black.Size(), b.black) <
             std::tuple(b.white.Size(), a.white, b.black.Size(), a.black);
    });
    return std::move(found_);
  }

 private:
  bool IsKnownToBeEnough(const Army& black) const {
    return std::ranges::any_of(enough_,
                               [&](const auto& least) { return black.CanForm(least.black); });
  }

  void PlaceKing(bool tempo_in_check) {
    tempo_in_check_ = tempo_in_check;
    const Bitboard kings =
        search_.all_king_squares ? kAllSquares : Bit(kA1) | Bit(kA2) | Bit(kA3) | Bit(kA4);
    for (Square king : Squares(kings)) {
      Position pos;
      pos.variant = Variant::kHorde;
      pos.turn = kBlack;
      pos.Put(kBlack, kKing, king);
      PlaceWhite(pos, white_);
    }
  }

  void PlaceWhite(const Position& pos, const Army& left) {
    if (IsKnownToBeEnough({})) return;
    for (Army::Kind kind : Army::kKinds) {
      if (left.counts[kind] == 0) continue;
      Bitboard squares = Army::SquaresOf(kind) & ~pos.Occupied();
      // Like men are placed in falling order.
      if (const Bitboard like = Army::MenOf(pos, kind)) squares &= Bit(First(like)) - 1;
      for (Square square : Squares(squares)) {
        Position next = pos;
        next.Put(kWhite, Army::RoleOf(kind), square);
        PlaceWhite(next, left.With(kind, -1));
      }
      return;
    }
    ChooseCheckers(pos);
  }

  // One man checks, or two by a discovery. Black men will have to screen any others.
  void ChooseCheckers(const Position& pos) {
    const Square king = pos.King(kBlack);
    const Bitboard aimed = HordeCheckers(pos);
    for (Square mover : Squares(aimed)) {
      AddBlack(pos, {}, Bit(mover), Between(mover, king));
      for (Square slider : Squares(aimed & ~Bit(mover))) {
        if (!CanHaveUncovered(pos, mover, slider)) continue;
        AddBlack(pos, {}, Bit(mover) | Bit(slider), Between(mover, king) | Between(slider, king));
      }
    }
  }

  void AddBlack(const Position& pos, const Army& black, Bitboard checkers, Bitboard check_lines) {
    // Of all that spoils the mate, deal with what can be mended in the fewest ways.
    Bitboard fewest = kAllSquares;
    const auto consider = [&](Bitboard squares) {
      squares &= ~check_lines;
      if (Count(squares) < Count(fewest)) fewest = squares;
    };
    if (const Bitboard unwanted = HordeCheckers(pos) & ~checkers) {
      consider(Between(First(unwanted), pos.King(kBlack)));
    } else {
      for (Move reply : LegalMoves(pos)) consider(Preventions(pos, reply));
    }
    if (fewest == kAllSquares) {
      Record({white_, black, pos, pos});
      return;
    }
    for (Army::Kind kind : Army::kKinds) {
      for (Square square : Squares(fewest & Army::SquaresOf(kind))) {
        if (IsKnownToBeEnough(black.With(kind))) break;
        Position next = pos;
        next.Put(kBlack, Army::RoleOf(kind), square);
        AddBlack(next, black.With(kind), checkers, check_lines);
      }
    }
  }

  void Record(HordePattern pattern) {
    if (search_.needs_last_moves && !FindWayIn(pattern, tempo_in_check_)) return;
    KeepIfMinimal(pattern);
    if (!search_.all_king_squares) KeepIfMinimal(Mirrored(pattern));
    enough_ = PatternsFor(white_, found_);
  }

  void KeepIfMinimal(const HordePattern& pattern) {
    const auto forms = [](const HordePattern& more, const HordePattern& less) {
      return more.white.CanForm(less.white) && more.black.CanForm(less.black);
    };
    if (std::ranges::any_of(found_, [&](const auto& old) { return forms(pattern, old); })) return;
    std::erase_if(found_, [&](const auto& old) { return forms(old, pattern); });
    found_.push_back(pattern);
  }

  PatternSearch search_;
  std::vector<HordePattern> found_;
  Army white_;
  bool tempo_in_check_ = false;
  std::vector<HordePattern> enough_;  // The least with which `white_` is known to mate.
};

}  // namespace

std::vector<HordePattern> DeriveHordePatterns(PatternSearch search) {
  return PatternFinder(search).Run();
}

std::vector<HordePattern> PatternsFor(const Army& white, std::span<const HordePattern> patterns) {
  std::vector<HordePattern> least;
  for (const HordePattern& pattern : patterns) {
    if (!white.CanForm(pattern.white)) continue;
    const auto makes_needless = [&](const auto& kept) { return pattern.black.CanForm(kept.black); };
    if (std::ranges::any_of(least, makes_needless)) continue;
    std::erase_if(least, [&](const auto& kept) { return kept.black.CanForm(pattern.black); });
    least.push_back(pattern);
  }
  std::ranges::stable_sort(least, {}, [](const auto& pattern) { return pattern.black.Size(); });
  return least;
}

}  // namespace flagfall
