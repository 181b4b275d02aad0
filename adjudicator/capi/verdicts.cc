#include "adjudicator/capi/verdicts.h"

#include <array>
#include <exception>

#include "absl/strings/match.h"
#include "adjudicator/capi/flagfall.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

int VerdictOn(Engine& engine, std::string_view fen, std::string_view variant,
              std::optional<Color> side, uint64_t max_nodes, const std::atomic<bool>& stop) try {
  const absl::StatusOr<NamedVariant> named =
      variant.empty() ? NamedVariant{VariantShownBy(fen).value_or(Variant::kStandard)}
                      : ParseVariantName(variant);
  // In a request, an empty FEN is the start. In a column it is a lost value.
  if (!side || !named.ok() || fen.find_first_not_of(" \t\r\n") == fen.npos || IsBoardAlone(fen))
    return FLAGFALL_REFUSED;
  absl::StatusOr<Position> pos = ParseFen(fen, named->variant);
  if (!pos.ok()) return FLAGFALL_REFUSED;
  const bool castles = named->castling != Castling::kNever;
  if (!castles) pos->castling_files = {};
  Inquiry inquiry(engine, *pos);
  if (castles) inquiry.HoldTo([fen] { return GivenGame{std::string(fen)}; });
  if (max_nodes == 0) max_nodes = kAnalysisNodes;
  const Query query{*side, Effort::kFull, {.max_nodes = max_nodes, .stop = &stop}};
  const Verdict verdict = inquiry.Decide(query).verdict();
  if (inquiry.hindrance() == Hindrance::kMemory) return FLAGFALL_REFUSED;
  if (verdict == Verdict::kWinnable) return FLAGFALL_WINNABLE;
  return verdict == Verdict::kUnwinnable ? FLAGFALL_UNWINNABLE : FLAGFALL_UNDETERMINED;
} catch (const std::exception&) {
  return FLAGFALL_REFUSED;
}

std::optional<Color> SideNamed(std::string_view name) {
  const absl::string_view text(name.data(), name.size());
  if (absl::EqualsIgnoreCase(text, "white") || absl::EqualsIgnoreCase(text, "w")) return kWhite;
  if (absl::EqualsIgnoreCase(text, "black") || absl::EqualsIgnoreCase(text, "b")) return kBlack;
  return std::nullopt;
}

std::string BoardText(std::span<const uint64_t, 8> bitboards) {
  constexpr int kWhitePieces = 6;
  constexpr int kPromotedPieces = 7;
  std::array<char, 64> letters{};
  for (int role = kPawn; role <= kKing; ++role) {
    for (Square square : Squares(bitboards[role])) {
      letters[square] = ManLetter(Has(bitboards[kWhitePieces], square) ? kWhite : kBlack,
                                  static_cast<Role>(role));
    }
  }
  std::string text;
  text.reserve(100);
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      const Square square = SquareAt(file, rank);
      if (letters[square]) {
        text += letters[square];
        if (Has(bitboards[kPromotedPieces], square)) text += '~';
      } else if (file > 0 && !letters[square - 1]) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

}  // namespace flagfall
