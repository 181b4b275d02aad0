#include "adjudicator/notation/names.h"

#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/status.h"

namespace flagfall {
namespace {

struct VariantNames {
  std::string_view key;
  const char* title;
  const char* spellings;  // Lower case letters and digits, each between bars.
};

// The names with "wild" are those of the Free Internet Chess Server.
constexpr std::array<VariantNames, kVariants.size()> kVariantNames = {{
    {"standard", "Standard", "||standard|chess|normal|classical|orthodox|"},
    {"chess960", "Chess960", "|chess960|960|fischerandom|fischerrandom|frc|dfrc|freestyle|wildfr|"},
    {"fromPosition", "From Position", "|fromposition|odds|wild8|wild8a|"},
    {"kingOfTheHill", "King of the Hill", "|kingofthehill|koth|"},
    {"threeCheck", "Three-check", "|threecheck|threechecks|3check|"},
    {"antichess", "Antichess", "|antichess|anti|giveaway|"},
    {"atomic", "Atomic", "|atomic|atom|"},
    {"horde", "Horde", "|horde|"},
    {"racingKings", "Racing Kings", "|racingkings|racing|race|"},
    {"crazyhouse", "Crazyhouse", "|crazyhouse|zh|house|"},
}};
constexpr std::pair<Castling, const char*> kOtherCastlings[] = {
    {Castling::kNever, "|nocastle|nocastling|shuffle|wild2|wild3|wild4|wild5|"},
    {Castling::kMirrored, "|wildcastle|wild0|wild1|"}};
constexpr std::pair<std::string_view, const char*> kLookAlikes[] = {
    {"suicide", "a stalemate is won by the side with fewer pieces, unlike in Antichess"},
    {"losers", "it has checks and mates, unlike Antichess"},
    {"bughouse", "its pieces come from another board, unlike in Crazyhouse"}};

const VariantNames& NamesOf(Variant variant) { return kVariantNames[static_cast<int>(variant)]; }

}  // namespace

std::string VariantKey(Variant variant) { return std::string(NamesOf(variant).key); }
std::string VariantTitle(Variant variant) { return NamesOf(variant).title; }

absl::StatusOr<Variant> ParseVariant(std::string_view name) {
  ASSIGN_OR_RETURN(const NamedVariant named, ParseVariantName(name));
  return named.variant;
}

absl::StatusOr<NamedVariant> ParseVariantName(std::string_view name) {
  // Nearly every game has one of these.
  if (name.empty() || name == "?") return NamedVariant();
  for (Variant variant : kVariants) {
    if (name == NamesOf(variant).key || name == NamesOf(variant).title)
      return NamedVariant{variant};
  }
  std::string plain;
  for (char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_' || letter == '/') continue;
    plain += absl::ascii_isalnum(letter) ? absl::ascii_tolower(letter) : '?';
  }
  // Every variant takes a shuffled start from its FEN.
  for (const std::string_view ending : {"", "960", "chess"}) {
    if (!plain.ends_with(ending)) continue;
    plain.resize(plain.size() - ending.size());
    const std::string spelling = "|" + plain + "|";
    for (Variant variant : kVariants) {
      if (absl::StrContains(NamesOf(variant).spellings, spelling)) return NamedVariant{variant};
    }
    for (const auto& [castling, spellings] : kOtherCastlings) {
      if (absl::StrContains(spellings, spelling))
        return NamedVariant{Variant::kFromPosition, castling};
    }
    for (const auto& [look_alike, difference] : kLookAlikes) {
      if (plain == look_alike) {
        return Invalid("the variant ", Quoted(name), " is not covered: ", difference);
      }
    }
  }
  const auto key = [](std::string* out, const VariantNames& names) { *out += names.key; };
  return Invalid("unknown variant ", Quoted(name), "; use one of ",
                 absl::StrJoin(kVariantNames, ", ", key));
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
