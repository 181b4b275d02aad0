#include "adjudicator/formats/archive_variant.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr ArchiveVariant kNoCastling = {Variant::kFromPosition, Castling::kNever};
constexpr ArchiveVariant kWildCastling = {Variant::kFromPosition, Castling::kMirrored};

// The names with "wild" and a number are those of the Free Internet Chess Server.
constexpr std::pair<std::string_view, ArchiveVariant> kAliases[] = {
    {"giveaway", {Variant::kAntichess}},
    {"wildfr", {Variant::kChess960}},
    {"fischerrandom960", {Variant::kChess960}},
    {"dfrc", {Variant::kChess960}},
    {"freestyle", {Variant::kChess960}},
    {"odds", {Variant::kFromPosition}},
    {"threechecks", {Variant::kThreeCheck}},
    {"nocastle", kNoCastling},
    {"nocastling", kNoCastling},
    {"shuffle", kNoCastling},
    {"wild2", kNoCastling},
    {"wild3", kNoCastling},
    {"wild4", kNoCastling},
    {"wild5", kNoCastling},
    {"wild8", {Variant::kFromPosition}},
    {"wild8a", {Variant::kFromPosition}},
    {"wildcastle", kWildCastling},
    {"wild0", kWildCastling},
    {"wild1", kWildCastling},
};

constexpr std::pair<std::string_view, const char*> kLookAlikes[] = {
    {"suicide", "a stalemate is won by the side with fewer pieces, unlike in Antichess"},
    {"losers", "it has checks and mates, unlike Antichess"},
    {"bughouse", "its pieces come from another board, unlike in Crazyhouse"},
};

}  // namespace

absl::StatusOr<ArchiveVariant> ParseArchiveVariant(std::string_view name) {
  if (name.empty() || name == "?" || name == "Standard") return ArchiveVariant();
  const absl::StatusOr<Variant> known = ParseVariant(name);
  if (known.ok()) return ArchiveVariant{*known};
  std::string plain = PlainName(name);
  // Every variant takes a shuffled start from its FEN.
  for (const std::string_view ending : {"", "960", "chess"}) {
    if (plain.ends_with(ending)) plain.resize(plain.size() - ending.size());
    for (const auto& [alias, rules] : kAliases) {
      if (plain == alias) return rules;
    }
    for (const auto& [look_alike, difference] : kLookAlikes) {
      if (plain != look_alike) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("the variant ", Quoted(name), " is not covered: ", difference));
    }
    const absl::StatusOr<Variant> variant = ParseVariant(plain);
    if (variant.ok() && !plain.empty()) return ArchiveVariant{*variant};
  }
  return known.status();
}

}  // namespace flagfall
