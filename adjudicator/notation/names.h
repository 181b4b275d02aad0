// The names of variants, colours, roles and squares.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/board/bitboard.h"
#include "adjudicator/board/types.h"

namespace flagfall {

// Lichess's API key, such as "kingOfTheHill".
std::string VariantKey(Variant variant);
// Lichess's PGN tag, such as "King of the Hill".
std::string VariantTitle(Variant variant);

enum class Castling : uint8_t {
  kAsUsual,
  kNever,
  kMirrored,  // A king may start on the d-file, and then castles as in a mirror.
};

struct NamedVariant {
  Variant variant = Variant::kStandard;
  Castling castling = Castling::kAsUsual;
};

// Takes keys, tags and other servers' names, whatever their case, spaces and hyphens. The empty
// name is standard chess. A game that only resembles a known one is refused with the difference.
absl::StatusOr<NamedVariant> ParseVariantName(std::string_view name);
absl::StatusOr<Variant> ParseVariant(std::string_view name);

std::string ColorName(Color color);  // "White"
std::string RoleName(Role role);     // "knight"
std::string SquareName(Square square);
std::string SquareNames(Bitboard squares, std::string_view separator);
std::optional<Square> ParseSquare(std::string_view name);

// As in FEN: upper case for White.
constexpr char ManLetter(Color color, Role role) {
  return (color == kWhite ? "PNBRQK" : "pnbrqk")[role];
}

// In either case; kNoRole for any other character.
constexpr Role RoleOfLetter(char letter) {
  switch (letter | 0x20) {
    case 'p':
      return kPawn;
    case 'n':
      return kKnight;
    case 'b':
      return kBishop;
    case 'r':
      return kRook;
    case 'q':
      return kQueen;
    case 'k':
      return kKing;
    default:
      return kNoRole;
  }
}

// Somebody's text made fit for a message: quoted, shortened, and in printable ASCII.
std::string Quoted(std::string_view text);

}  // namespace flagfall
