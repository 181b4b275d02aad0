// Sets of squares, and how pieces attack them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace flagfall::verifier {

enum Color : uint8_t { kWhite, kBlack };
enum Role : uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing };
inline constexpr std::array kColors = {kWhite, kBlack};
inline constexpr std::array kRoles = {kPawn, kKnight, kBishop, kRook, kQueen, kKing};
constexpr Color Other(Color color) { return color == kWhite ? kBlack : kWhite; }

// Bit 0 is a1, bit 7 is h1 and bit 63 is h8. A single square is a set with one member.
using Squares = uint64_t;

inline constexpr Squares kEverywhere = ~Squares{0};
inline constexpr Squares kDark = 0xaa55aa55aa55aa55;
inline constexpr Squares kHill = 0x0000001818000000;  // d4, e4, d5 and e5.

// Files and ranks count from 0.
constexpr Squares At(int file, int rank) { return Squares{1} << (8 * rank + file); }
constexpr Squares File(int file) { return Squares{0x0101010101010101} << file; }
// As `color` sees it: each side starts on its rank 0.
constexpr Squares Rank(Color color, int rank) {
  return Squares{0xff} << 8 * (color == kWhite ? rank : 7 - rank);
}
inline constexpr Squares kEndRanks = Rank(kWhite, 0) | Rank(kWhite, 7);

constexpr int Count(Squares set) { return std::popcount(set); }
constexpr Squares Lowest(Squares set) { return set & -set; }
constexpr bool Within(Squares part, Squares whole) { return (part & ~whole) == 0; }
constexpr int FileOf(Squares square) { return std::countr_zero(square) % 8; }
constexpr int RankOf(Squares square) { return std::countr_zero(square) / 8; }
constexpr Squares ShadeOf(Squares square) { return square & kDark ? kDark : ~kDark; }

// for (Squares square : Each{set}) visits a1, b1, ... h8.
struct Each {
  Squares rest;

  Each begin() const { return *this; }
  Each end() const { return {0}; }
  Squares operator*() const { return Lowest(rest); }
  void operator++() { rest ^= Lowest(rest); }
  bool operator==(const Each&) const = default;
};

// Whether `holds` is true of every subset, the empty one included.
template <typename Predicate>
constexpr bool ForAllSubsets(Squares set, const Predicate& holds) {
  for (Squares subset = set; holds(subset); subset = (subset - 1) & set) {
    if (!subset) return true;
  }
  return false;
}

class Direction {
 public:
  constexpr Direction(int files, int ranks) : shift_(8 * ranks + files) {
    for (int file = 0; file < 8; ++file) {
      for (int rank = 0; rank < 8; ++rank) {
        const bool inside =
            file + files >= 0 && file + files < 8 && rank + ranks >= 0 && rank + ranks < 8;
        if (inside) stays_on_board_ |= At(file, rank);
      }
    }
  }
  // Moves every member one step.
  constexpr Squares operator()(Squares set) const {
    return std::rotl(set & stays_on_board_, shift_);
  }

 private:
  int shift_;
  Squares stays_on_board_ = 0;
};

// Four straight lines, then four diagonals: first White's forward ones, then Black's.
inline constexpr std::array<Direction, 8> kLines = {
    {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
inline constexpr std::array<Direction, 8> kJumps = {
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

constexpr Squares Ahead(Color color, Squares set) { return kLines[color](set); }

// Steps on from `set` until it has left the board or landed on an occupied square.
constexpr Squares Ray(const Direction& step, Squares set, Squares occupied) {
  Squares ray = 0;
  for (set = step(set); set; set = step(set & ~occupied)) ray |= set;
  return ray;
}

// What pieces of this kind on the squares of `from` attack between them.
constexpr Squares Attacks(Color color, Role role, Squares from, Squares occupied) {
  std::span<const Direction> directions = role == kKnight ? kJumps : kLines;
  if (role == kRook) directions = directions.first(4);
  if (role == kBishop) directions = directions.last(4);
  if (role == kPawn) directions = directions.subspan(color == kWhite ? 4 : 6, 2);
  const bool slides = role == kBishop || role == kRook || role == kQueen;
  Squares attacked = 0;
  for (const Direction& step : directions) {
    attacked |= slides ? Ray(step, from, occupied) : step(from);
  }
  return attacked;
}

// The attacks that nothing can obstruct.
constexpr Squares Steps(Color color, Role role, Squares from) {
  return Attacks(color, role, from, kEverywhere);
}
constexpr Squares Around(Squares set) { return Steps(kWhite, kKing, set); }

// Empty unless the two squares share a line.
constexpr Squares Between(Squares one, Squares other) {
  for (const Direction& step : kLines) {
    const Squares ray = Ray(step, one, other);
    if (ray & other) return ray & ~other;
  }
  return 0;
}

}  // namespace flagfall::verifier
