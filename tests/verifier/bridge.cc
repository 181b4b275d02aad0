#include "tests/verifier/bridge.h"

#include <array>
#include <limits>
#include <memory>

#include "adjudicator/notation/names.h"
#include "adjudicator/verifier/fen.h"

namespace flagfall {

verifier::Position ForChecker(const Position& pos) {
  static const auto kCheckerVariants = [] {
    std::array<verifier::Variant, kVariants.size()> variants;
    for (Variant variant : kVariants) {
      variants[static_cast<int>(variant)] = *verifier::ReadVariant(VariantKey(variant));
    }
    return variants;
  }();
  return {.colors = pos.by_color,
          .roles = pos.by_role,
          .castling = pos.CastlingRooks(kWhite) | pos.CastlingRooks(kBlack),
          .en_passant = pos.en_passant == kNoSquare ? 0 : Bit(pos.en_passant),
          .promoted = pos.promoted,
          .pockets = pos.pockets,
          .checks_to_give = pos.checks_needed,
          .turn = verifier::kColors[pos.turn],
          .variant = kCheckerVariants[static_cast<int>(pos.variant)]};
}

uint64_t CheckerPerft(const verifier::Position& pos, int depth) {
  if (depth == 0) return 1;
  const verifier::Moves moves = verifier::LegalMoves(pos);
  if (depth == 1) return moves.size();
  uint64_t leaves = 0;
  for (verifier::Move move : moves) leaves += CheckerPerft(verifier::Play(pos, move), depth - 1);
  return leaves;
}

DeniesWin CheckerDeniesWin() {
  struct Lemmas {
    verifier::Meter meter{std::numeric_limits<uint64_t>::max(), uint64_t{1} << 40};
    std::array<verifier::MaterialLemmas, 2> by_winner{
        {{verifier::kWhite, meter}, {verifier::kBlack, meter}}};
  };
  const auto lemmas = std::make_shared<Lemmas>();
  for (verifier::MaterialLemmas& each : lemmas->by_winner) {
    for (const char* name : MaterialLemmaNames()) each.Cite(name).IgnoreError();
  }
  return [lemmas](const Position& pos, Color winner) {
    return lemmas->by_winner[winner].Cover(ForChecker(pos));
  };
}

std::span<const char* const> MaterialLemmaNames() {
  static constexpr std::array kNames = {"bare_king",
                                        "lone_knight",
                                        "bishops_of_one_shade",
                                        "no_horde_pattern",
                                        "atomic_too_few_to_mate",
                                        "atomic_bishops_never_meet",
                                        "antichess_knight_parity",
                                        "antichess_untouchable_bishop",
                                        "crazyhouse_lone_minor"};
  return kNames;
}

}  // namespace flagfall
