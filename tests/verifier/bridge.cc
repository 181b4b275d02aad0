#include "tests/verifier/bridge.h"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <vector>

#include "adjudicator/material/army.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/verifier/fen.h"

namespace flagfall {
namespace {

// Puts the army on the board for the table, and among the spares for the search.
void Enlist(const Army& army, Color color, Position& pos, std::vector<verifier::Spare>& spares) {
  for (Army::Kind kind : Army::kKinds) {
    for (int count = 0; count < army.counts[kind]; ++count) {
      pos.Put(color, Army::RoleOf(kind), First(Army::SquaresOf(kind) & ~pos.Occupied()));
      spares.push_back({.color = verifier::kColors[color]});
      spares.back().range[Army::RoleOf(kind)] = Army::SquaresOf(kind);
      if (kind == Army::kPawns) std::fill_n(spares.back().range.begin() + 1, 4, kAllSquares);
    }
  }
}

}  // namespace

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
    verifier::Meter meter{{std::numeric_limits<uint64_t>::max(), uint64_t{1} << 40}};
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

HordeTableTrial TryHordeTable(Bitboard king_squares, int most_black, const DeniesWin& denies) {
  verifier::Meter meter({std::numeric_limits<uint64_t>::max(), 0});
  std::vector<verifier::Spare> spares;
  const auto is_denied = [&](const Army& white, const Army& black) {
    Position pos{.turn = kBlack, .variant = Variant::kHorde};
    pos.Put(kBlack, kKing, kH8);
    spares = {{verifier::kBlack, {0, 0, 0, 0, 0, king_squares}}};
    Enlist(white, kWhite, pos, spares);
    Enlist(black, kBlack, pos, spares);
    return denies(pos, kWhite);
  };
  HordeTableTrial trial;
  for (const Army& white : ArmiesUpTo(3)) {
    if (white.Size() == 0) continue;
    for (const Army& black : ArmiesUpTo(most_black)) {
      // Spare pieces need not be used, so only the largest armies have to be tried.
      const auto stays_denied = [&](Army::Kind kind) { return is_denied(white, black.With(kind)); };
      if (black.Size() < most_black && std::ranges::any_of(Army::kKinds, stays_denied)) continue;
      if (!is_denied(white, black)) continue;
      ++trial.classes;
      if (verifier::MayMate({.variant = verifier::Variant::kHorde}, spares, verifier::kWhite,
                            kAllSquares, meter)) {
        trial.failure = white.Letters() + " against " + black.Letters();
        return trial;
      }
    }
  }
  return trial;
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
