#include "adjudicator/notation/names.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace flagfall {
namespace {

struct VariantNames {
  std::string_view key;
  const char* title;
  const char* spellings;  // Lower case letters and digits, each between bars.
};

constexpr std::array<VariantNames, kVariants.size()> kVariantNames = {{
    {"standard", "Standard", "||standard|chess|normal|classical|orthodox|"},
    {"chess960", "Chess960", "|chess960|960|fischerandom|fischerrandom|fischerrandomchess|frc|"},
    {"fromPosition", "From Position", "|fromposition|"},
    {"kingOfTheHill", "King of the Hill", "|kingofthehill|koth|"},
    {"threeCheck", "Three-check", "|threecheck|3check|threecheckchess|"},
    {"antichess", "Antichess", "|antichess|anti|"},
    {"atomic", "Atomic", "|atomic|atom|atomicchess|"},
    {"horde", "Horde", "|horde|hordechess|"},
    {"racingKings", "Racing Kings", "|racingkings|racing|race|"},
    {"crazyhouse", "Crazyhouse", "|crazyhouse|zh|house|"},
}};

const VariantNames& NamesOf(Variant variant) { return kVariantNames[static_cast<int>(variant)]; }

}  // namespace

std::string VariantKey(Variant variant) { return std::string(NamesOf(variant).key); }
std::string VariantTitle(Variant variant) { return NamesOf(variant).title; }

absl::StatusOr<Variant> ParseVariant(std::string_view name) {
  // Nearly every request has one of these.
  if (name.empty()) return Variant::kStandard;
  for (Variant variant : kVariants) {
    if (name == NamesOf(variant).key) return variant;
  }
  std::string spelling = "|";
  for (char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_') continue;
    spelling += absl::ascii_isalnum(letter) ? absl::ascii_tolower(letter) : '?';
  }
  spelling += '|';
  for (Variant variant : kVariants) {
    if (absl::StrContains(NamesOf(variant).spellings, spelling)) return variant;
  }
  const auto key = [](std::string* out, const VariantNames& names) { *out += names.key; };
  return absl::InvalidArgumentError(absl::StrCat("unknown variant ", Quoted(name), "; use one of ",
                                                 absl::StrJoin(kVariantNames, ", ", key)));
}

std::string ColorName(Color color) { return color == kWhite ? "White" : "Black"; }

std::string RoleName(Role role) {
  constexpr std::array kNames = {"pawn", "knight", "bishop", "rook", "queen", "king", "piece"};
  return kNames[role];
}

std::string SquareName(Square square) {
  return {static_cast<char>('a' + FileOf(square)), static_cast<char>('1' + RankOf(square))};
}

std::string SquareNames(Bitboard squares, std::string_view separator) {
  std::string names;
  for (Square square : Squares(squares)) {
    if (!names.empty()) names += separator;
    names += SquareName(square);
  }
  return names;
}

std::optional<Square> ParseSquare(std::string_view name) {
  if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8') {
    return std::nullopt;
  }
  return SquareAt(name[0] - 'a', name[1] - '1');
}

std::string Quoted(std::string_view text) {
  constexpr size_t kLongest = 100;
  return absl::StrCat("\"", absl::CHexEscape(std::string(text.substr(0, kLongest))),
                      text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace flagfall
