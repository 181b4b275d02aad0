#include "adjudicator/forced/material_class.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/forced/unmoves.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::array kStrongestFirst = {kKing, kQueen, kRook, kBishop, kKnight, kPawn};

// Ways to place the men, with either side to move.
double Placements(const Position& pos) {
  double placements = 2;
  int free_squares = Count(pos.Playable());
  for (Color color : kColors) {
    for (Role role : kRoles) {
      for (int man = 1; man <= Count(pos.Men(color, role)); ++man) {
        placements = placements * free_squares-- / man;
      }
    }
  }
  return placements;
}

}  // namespace

absl::Status CheckLabellable(const Position& pos) {
  if (!kStandardChess.With({Variant::kHorde}).Has(pos.variant)) {
    return absl::UnimplementedError(absl::StrCat(
        "backward labelling covers standard chess and Horde, not ", VariantTitle(pos.variant)));
  }
  if (Count(pos.Occupied()) <= kMostLabelledMen) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrFormat(
      "%s has %d men and about %.2g positions; backward labelling takes at most %d men",
      MaterialName(pos), Count(pos.Occupied()), Placements(pos), kMostLabelledMen));
}

std::string MaterialName(const Position& pos) {
  std::array<std::string, 2> sides;
  for (Color color : kColors) {
    for (Role role : kStrongestFirst) {
      sides[color].append(Count(pos.Men(color, role)), ManLetter(kWhite, role));
    }
  }
  return absl::StrCat(sides[kWhite].empty() ? "nothing" : sides[kWhite], " v ", sides[kBlack]);
}

MaterialClass::MaterialClass(const Position& sample)
    : name_(MaterialName(sample)),
      empty_board_{.variant = sample.variant, .files = sample.files, .ranks = sample.ranks},
      reflections_(sample.IsSmallBoard() ? 0
                   : sample.Men(kPawn)   ? 7
                                         : 63),
      squares_(Count(sample.Playable())),
      king_places_(squares_ >> Count(reflections_) / 3),
      size_(2 * king_places_) {
  for (int man = 1; man < Count(sample.Occupied()); ++man) size_ *= squares_;
  for (Color color : kColors) {
    for (Role role : kRoles) {
      const int count = Count(sample.Men(color, role));
      if (count > 0 && (color == kWhite || role != kKing)) groups_.push_back({color, role, count});
    }
  }
}

std::optional<Position> MaterialClass::PositionAt(size_t index) const {
  Position pos = empty_board_;
  const auto put = [&](Color color, Role role, Square square) {
    if (Has(pos.Occupied(), square)) return false;
    pos.Put(color, role, square);
    return true;
  };
  const auto square_at = [](int place, int files) {
    return SquareAt(place % files, place / files);
  };
  // Division is slow, and the full board needs none.
  const auto take_square = [&] {
    if (squares_ == 64) return static_cast<Square>(std::exchange(index, index >> 6) & 63);
    return square_at(std::exchange(index, index / squares_) % squares_, pos.files);
  };
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    Square above = kNoSquare;
    for (int man = 0; man < group->count; ++man) {
      Square square = take_square();
      if (square >= above) return std::nullopt;
      above = square;
      if (group->role == kPawn && Has(MarkerRank(group->color), square)) {
        if (pos.en_passant != kNoSquare || pos.ranks < 5) return std::nullopt;
        pos.en_passant = SquareAt(FileOf(square), group->color == kWhite ? 2 : pos.ranks - 3);
        pos.turn = Opponent(group->color);
        square = Shifted(pos.en_passant, ForwardStep(group->color));
      }
      if (!put(group->color, group->role, square)) return std::nullopt;
    }
  }
  const Color turn = index < king_places_ ? kWhite : kBlack;
  const int place = index - turn * king_places_;
  const Square king = reflections_ ? square_at(place, 4) : square_at(place, pos.files);
  if (!put(kBlack, kKing, king)) return std::nullopt;
  if (pos.en_passant != kNoSquare &&
      (pos.turn != turn || !Has(EnPassantChances(pos), pos.en_passant))) {
    return std::nullopt;
  }
  pos.turn = turn;
  if (FindSetupFault(pos) != SetupFault::kNone) return std::nullopt;
  return pos;
}

}  // namespace flagfall
