// Hunts for undetermined positions in three families, from the ordinary to the hostile.
#include <algorithm>
#include <array>
#include <iostream>
#include <memory>
#include <optional>

#include "absl/strings/str_format.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"
#include "tests/prover/survey/survey.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

struct HuntArguments {
  std::string variant = "all";
  int64_t count = 2000;
  int64_t seed = 1;
  int64_t max_nodes = kRulingNodes;
  int64_t most_open = -1;
};

// From the second half of a random game.
std::optional<Position> LateInGame(Dice& dice, Variant variant) {
  const std::vector<Position> game = RandomGame(dice, StartPosition(variant), 400);
  return game[dice.Between(game.size() / 2, game.size() - 1)];
}

// Up to five pieces besides the kings, of the kinds that may not be enough.
std::optional<Position> FewPieces(Dice& dice, Variant variant) {
  constexpr std::array kWeakRoles = {kPawn, kPawn, kBishop, kBishop, kKnight};
  Position setup = {.turn = dice.AnyColor(), .variant = variant};
  for (int left = dice.Between(2, 5); left > 0; --left) {
    const Role role = dice.Pick(kWeakRoles);
    PutSomewhere(dice, dice.AnyColor(), setup.traits().pawns ? role : kKnight, kAllSquares, setup);
  }
  AddMissingKings(dice, kAllSquares, kAllSquares, setup);
  return Accepted(setup);
}

// A chain of locked pawns, and bishops that mostly cannot attack the enemy's.
std::optional<Position> LockedPawns(Dice& dice, Variant variant) {
  if (!TraitsOf(variant).pawns) return FewPieces(dice, variant);
  Position setup = {.turn = dice.AnyColor(), .variant = variant};
  int rank = dice.Between(2, 4);
  for (int file = 0; file < 8; ++file) {
    rank += rank == 1 || (rank < 5 && dice.OneIn(2)) ? 1 : -1;
    if (dice.OneIn(3)) continue;
    const int gap = rank < 5 && dice.OneIn(12) ? 2 : 1;
    setup.Put(kWhite, kPawn, SquareAt(file, rank));
    setup.Put(kBlack, kPawn, SquareAt(file, rank + gap));
  }
  const Bitboard white_shade = SameShade(SquareAt(7, rank));
  for (Color color : kColors) {
    const Bitboard own_shade = color == kWhite ? white_shade : ~white_shade;
    for (int left = dice.Below(3); left > 0; --left) {
      PutSomewhere(dice, color, kBishop, dice.OneIn(8) ? kAllSquares : own_shade, setup);
    }
  }
  AddMissingKings(dice, RankMask(0) | RankMask(1), RankMask(6) | RankMask(7), setup);
  return Accepted(setup);
}

// Asks about `count` positions for both sides. Returns how many questions stay open.
int64_t HuntFamily(std::optional<Position> (*make)(Dice&, Variant), Variant variant,
                   const HuntArguments& arguments, Prover& prover) {
  Dice dice(arguments.seed * kVariants.size() + static_cast<int>(variant));
  int64_t open = 0;
  for (int64_t made = 0; made < arguments.count;) {
    const std::optional<Position> pos = make(dice, variant);
    if (!pos || EndingOf(*pos).IsOver()) continue;
    ++made;
    for (Color winner : kColors) {
      const Query query{.winner = winner,
                        .limits = {.max_nodes = static_cast<uint64_t>(arguments.max_nodes)}};
      if (prover.Analyze(*pos, query).verdict() != Verdict::kUndetermined) continue;
      PrintPositionRow(*pos, winner, "?");
      ++open;
    }
  }
  return open;
}

int Hunt(const HuntArguments& arguments) {
  const absl::StatusOr<Variant> only = ParseVariant(arguments.variant);
  if (arguments.variant != "all" && !only.ok()) return Fail("--variant", only.status());
  std::cerr << absl::StrFormat("Undetermined, of %d questions each:\n%-14s %8s %8s %8s\n",
                               2 * arguments.count, "", "games", "few", "locked");
  Prover prover;
  int64_t total = 0;
  for (Variant variant : kVariants) {
    if (only.ok() && variant != *only) continue;
    std::string row = absl::StrFormat("%-14s", VariantKey(variant));
    for (auto* make : {LateInGame, FewPieces, LockedPawns}) {
      const int64_t open = HuntFamily(make, variant, arguments, prover);
      absl::StrAppendFormat(&row, " %8d", open);
      total += open;
    }
    std::cerr << row << '\n';
  }
  return arguments.most_open >= 0 && total > arguments.most_open ? kExitDisagreement : kExitDone;
}

}  // namespace

void AddHunt(Command root) {
  auto arguments = std::make_shared<HuntArguments>();
  root.Subcommand("hunt", "Make positions in each variant, and list the undetermined ones")
      .Text("--variant", "NAME", arguments->variant, "A Lichess variant, or all")
      .Number("--count", arguments->count, 1, 1'000'000'000, "Positions of each family")
      .Number("--seed", arguments->seed, 0, int64_t{1} << 56, "For the random choices")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 40, "The budget of a question")
      .Number("--most-open", arguments->most_open, -1, 1'000'000'000,
              "Exit with 1 if more than this many stay open; -1 for no limit")
      .Run([arguments] { return Hunt(*arguments); });
}

}  // namespace flagfall
