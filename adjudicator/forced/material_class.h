// All the positions with given men, and a number for each.
//
// Positions that are mirror images share a number: the black king is reflected onto files a to d
// and, without pawns, onto ranks 1 to 4. No position is its own image under these reflections, so
// moves and un-moves between numbers still pair off one to one, which backward labelling needs. A
// reflection in the diagonal would spoil that. Small boards are not reflected.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/board/position.h"

namespace flagfall {

inline constexpr int kMostLabelledMen = 4;

// OK for standard chess and Horde with up to four men. Otherwise it says why not, with the size.
absl::Status CheckLabellable(const Position& pos);

// "KQ v KR", White first.
std::string MaterialName(const Position& pos);

class MaterialClass {
 public:
  // The class of `sample`, which passes CheckLabellable(). Where its men stand does not matter.
  explicit MaterialClass(const Position& sample);

  const std::string& name() const { return name_; }
  // One more than the largest number. Not every number stands for a position.
  size_t size() const { return size_; }

  // A valid position without castling rights, or nothing.
  std::optional<Position> PositionAt(size_t index) const;

  // For any placement of the class's men. One with a set-up fault gets a number that stands for
  // nothing, provided that no pawn is on its own promotion rank.
  [[gnu::always_inline]] size_t IndexOf(const Position& pos) const {
    const Square king = pos.King(kBlack);
    const int flip = ((king & 4 ? 7 : 0) | (king & 32 ? 56 : 0)) & reflections_;
    size_t index = pos.turn * king_places_ + KingPlace(king ^ flip);
    for (const Group& group : groups_) {
      Bitboard men = pos.Men(group.color, group.role);
      if (pos.en_passant != kNoSquare && group.role == kPawn && group.color != pos.turn) {
        men ^= Forward(group.color, Bit(pos.en_passant)) |
               (FileMask(FileOf(pos.en_passant)) & MarkerRank(group.color));
      }
      if (group.count == 1) {
        index = index * squares_ + Place(First(men) ^ flip);
        continue;
      }
      Bitboard reflected = 0;
      for (Square square : Squares(men)) reflected |= Bitboard{1} << (square ^ flip);
      for (Square square : Squares(reflected)) index = index * squares_ + Place(square);
    }
    return index;
  }

 private:
  // Like men, which are numbered in rising order of their squares.
  struct Group {
    Color color;
    Role role;
    int count;
  };

  // A pawn that can be taken en passant is numbered as if it stood here, where no pawn can.
  Bitboard MarkerRank(Color color) const {
    return color == kWhite ? RankMask(empty_board_.ranks - 1) : kRank1;
  }
  // Numbers the playable squares without gaps.
  int Place(int square) const { return (square >> 3) * empty_board_.files + (square & 7); }
  int KingPlace(int square) const {
    return reflections_ ? (square >> 3) * 4 + (square & 3) : Place(square);
  }

  std::string name_;
  Position empty_board_;
  std::vector<Group> groups_;  // All but the black king.
  int reflections_;            // The bits of a square that may be flipped.
  size_t squares_;
  size_t king_places_;
  size_t size_;
};

}  // namespace flagfall
