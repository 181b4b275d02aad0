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
// Takes keys, tags and other known spellings, whatever their case, spaces and hyphens. The empty
// name is standard chess.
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
