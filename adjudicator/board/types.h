// The vocabulary of the board: colours, roles, squares, variants and moves.
#pragma once

#include <array>
#include <cstdint>

namespace flagfall {

enum Color : uint8_t { kWhite, kBlack };
inline constexpr std::array<Color, 2> kColors = {kWhite, kBlack};
constexpr Color Opponent(Color color) { return static_cast<Color>(color ^ 1); }

enum Role : uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing, kNoRole };
inline constexpr std::array<Role, 6> kRoles = {kPawn, kKnight, kBishop, kRook, kQueen, kKing};
inline constexpr std::array<Role, 5> kPocketRoles = {kPawn, kKnight, kBishop, kRook, kQueen};

// clang-format off
enum Square : uint8_t {
  kA1, kB1, kC1, kD1, kE1, kF1, kG1, kH1,
  kA2, kB2, kC2, kD2, kE2, kF2, kG2, kH2,
  kA3, kB3, kC3, kD3, kE3, kF3, kG3, kH3,
  kA4, kB4, kC4, kD4, kE4, kF4, kG4, kH4,
  kA5, kB5, kC5, kD5, kE5, kF5, kG5, kH5,
  kA6, kB6, kC6, kD6, kE6, kF6, kG6, kH6,
  kA7, kB7, kC7, kD7, kE7, kF7, kG7, kH7,
  kA8, kB8, kC8, kD8, kE8, kF8, kG8, kH8,
  kNoSquare,
};
// clang-format on

// Files and ranks count from 0.
constexpr Square SquareAt(int file, int rank) { return static_cast<Square>(rank * 8 + file); }
constexpr int FileOf(Square square) { return square & 7; }
constexpr int RankOf(Square square) { return square >> 3; }
constexpr Square Shifted(Square square, int step) { return static_cast<Square>(square + step); }
constexpr int ForwardStep(Color color) { return color == kWhite ? 8 : -8; }
constexpr int RelativeRank(Color color, Square square) { return RankOf(square) ^ (color * 7); }

// traits.h says what sets each apart.
enum class Variant : uint8_t {
  kStandard,
  kChess960,
  kFromPosition,
  kKingOfTheHill,
  kThreeCheck,
  kAntichess,
  kAtomic,
  kHorde,
  kRacingKings,
  kCrazyhouse,
};
inline constexpr std::array<Variant, 10> kVariants = {
    Variant::kStandard,    Variant::kChess960,  Variant::kFromPosition, Variant::kKingOfTheHill,
    Variant::kThreeCheck,  Variant::kAntichess, Variant::kAtomic,       Variant::kHorde,
    Variant::kRacingKings, Variant::kCrazyhouse};

enum class MoveKind : uint8_t { kNormal, kPromotion, kEnPassant, kCastling, kDrop };

struct Move {
  Square from;  // Equals `to` in a drop.
  Square to;    // The rook's square in castling.
  Role role;    // What the man is once it lands: the new piece in a promotion.
  MoveKind kind;

  friend constexpr bool operator==(Move, Move) = default;
};

// The role of the man that a move picks up.
constexpr Role MoverOf(Move move) { return move.kind == MoveKind::kPromotion ? kPawn : move.role; }

// How a game stands by the rules of movement alone. Counters, repetition and material are the
// business of a rule book.
struct Ending {
  enum Kind : uint8_t { kNone, kCheckmate, kVariantWin, kStalemate, kVariantDraw };

  Kind kind = kNone;
  Color winner = kWhite;  // Meaningful when IsDecisive().

  constexpr bool IsOver() const { return kind != kNone; }
  constexpr bool IsDecisive() const { return kind == kCheckmate || kind == kVariantWin; }
  constexpr bool IsWonBy(Color color) const { return IsDecisive() && winner == color; }
};

}  // namespace flagfall
