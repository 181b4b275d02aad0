// The rules of the ten variants, as Lichess plays them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "adjudicator/verifier/squares.h"

namespace flagfall::verifier {

enum class Variant : uint8_t {
  kStandard,  // Chess960 and From Position too.
  kKingOfTheHill,
  kThreeCheck,
  kAntichess,
  kAtomic,
  kHorde,
  kRacingKings,
  kCrazyhouse,
};

// All that the legal moves and the end of the game depend on.
struct Position {
  std::array<Squares, 2> colors{};
  std::array<Squares, 6> roles{};
  Squares castling = 0;    // The rooks that may still castle.
  Squares en_passant = 0;  // The square just passed by a pawn, if an enemy pawn attacks it.
  Squares promoted = 0;    // Crazyhouse.
  std::array<std::array<uint8_t, 5>, 2> pockets{};  // Crazyhouse: by colour and role.
  std::array<uint8_t, 2> checks_to_give{3, 3};      // Three-check.
  Color turn = kWhite;
  Variant variant = Variant::kStandard;

  Squares Occupied() const { return colors[kWhite] | colors[kBlack]; }
  Squares Pieces(Color color, Role role) const { return colors[color] & roles[role]; }
  // The kings that may not be left in check. In Antichess a king is an ordinary piece.
  Squares Royals() const { return variant == Variant::kAntichess ? 0 : roles[kKing]; }
  Squares King(Color color) const { return colors[color] & Royals(); }
  // Both for an occupied square.
  Color ColorOn(Squares square) const { return colors[kWhite] & square ? kWhite : kBlack; }
  Role RoleOn(Squares square) const {
    return *std::ranges::find_if(kRoles, [&](Role role) { return roles[role] & square; });
  }

  void Put(Color color, Role role, Squares empty_square) {
    colors[color] |= empty_square;
    roles[role] |= empty_square;
  }
  void Remove(Squares squares) {
    for (Squares& set : colors) set &= ~squares;
    for (Squares& set : roles) set &= ~squares;
    castling &= ~squares;
    promoted &= ~squares;
  }

  bool operator==(const Position&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Position& pos) {
    return Hash::combine(std::move(hash), pos.roles, pos.colors[kWhite], pos.castling, pos.promoted,
                         pos.pockets, pos.checks_to_give, pos.turn);
  }
};

struct Move {
  Squares from;  // Empty for a drop.
  Squares to;    // To castle, the king moves onto its own rook.
  Role role;     // What the piece is once it lands.
};
using Moves = absl::InlinedVector<Move, 64>;

struct Castling {
  Squares king_to, rook_to;
  Squares path;  // The squares that no third piece may hold.
};
Castling CastlingOf(Squares king, Squares rook);

// What a pawn may become.
std::span<const Role> Promotions(Variant variant);

// The pieces that check the king of `color`, were the occupied squares `occupied`.
Squares Checkers(const Position& pos, Color color, Squares occupied);
inline bool InCheck(const Position& pos, Color color) {
  return Checkers(pos, color, pos.Occupied()) != 0;
}

// The moves of the pieces on `movers`, and the drops, whatever they do to either king.
Moves CandidateMoves(const Position& pos, Squares movers = kEverywhere);
// For a candidate move.
Position Play(const Position& pos, Move move);
bool ResetsClock(const Position& pos, Move move);
// Whether a candidate move, which leads to `next`, obeys the rules about check.
bool IsSafe(const Position& pos, Move move, const Position& next);

// None once the game is over.
Moves LegalMoves(const Position& pos);
bool HasWon(const Position& pos, Color color);

}  // namespace flagfall::verifier
