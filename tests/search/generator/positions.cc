// Writes a position file of made-up positions, the same on every machine:
//   positions played|locked COUNT SEED [VARIANT...]
// `played` positions come from games between two greedy players, and resemble those in which real
// games end. `locked` ones have a row of blocked pawns with a few pieces around it.
#include <algorithm>
#include <array>
#include <iostream>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

// Wins material, keeps it safe, and leaves the king at home while the board is full.
int Appeal(const Position& pos, Move move) {
  constexpr std::array<int, 7> kValues = {10, 30, 30, 50, 90, 0, 0};
  const Color them = Opponent(pos.turn);
  const Bitboard others = pos.Occupied() & ~Bit(move.from);
  if (move.kind == MoveKind::kCastling) return 12;
  int appeal = kValues[pos.RoleAt(move.to)] + kValues[move.role] - kValues[MoverOf(move)];
  if (pos.IsCapture(move)) appeal += 3;
  if (move.role == kKing) return appeal - Count(pos.Occupied()) / 5;
  if (pos.Attackers(move.to, them, others)) appeal -= kValues[move.role];
  if (pos.Attackers(move.from, them, others)) appeal += kValues[MoverOf(move)] / 3;
  return appeal + RelativeRank(pos.turn, move.to) / 2 - RelativeRank(pos.turn, move.from) / 2;
}

std::optional<Position> PlayedPosition(Dice& dice, Variant variant) {
  constexpr int kNoise = 12;
  Position pos = StartPosition(variant);
  for (int plies = dice.Between(10, 190); plies > 0; --plies) {
    std::optional<Move> best;
    int most = 0;
    for (Move move : LegalMoves(pos)) {
      const int appeal = Appeal(pos, move) + dice.Below(kNoise);
      if (best && appeal <= most) continue;
      best = move;
      most = appeal;
    }
    if (!best) return std::nullopt;
    Play(pos, *best);
  }
  return pos;
}

std::optional<Position> LockedPosition(Dice& dice, Variant variant) {
  constexpr auto kSpares = std::to_array<Role>({kPawn, kPawn, kBishop, kBishop, kBishop, kKnight});
  Position setup;
  setup.variant = variant;
  setup.turn = dice.AnyColor();
  int rank = dice.Between(2, 4);
  for (int file = dice.Below(2); file < 8 && setup.traits().pawns; file += dice.Between(1, 2)) {
    setup.Put(kWhite, kPawn, SquareAt(file, rank));
    setup.Put(kBlack, kPawn, SquareAt(file, rank + 1));
    if (dice.OneIn(4)) rank = std::clamp(rank + dice.Between(-1, 1), 1, 5);
  }
  const std::array<Bitboard, 2> halves = {kAllSquares >> 32, kAllSquares << 32};
  AddMissingKings(dice, halves[kWhite], halves[kBlack], setup);
  for (int spares = dice.Below(5); spares > 0; --spares) {
    const Color color = dice.AnyColor();
    PutSomewhere(dice, color, dice.Pick(kSpares), halves[color], setup);
  }
  return Accepted(setup);
}

int Run(std::span<char*> words) {
  int count = 0;
  uint64_t seed = 0;
  const std::string_view kind = words.empty() ? "" : words[0];
  if (words.size() < 3 || (kind != "played" && kind != "locked") ||
      !absl::SimpleAtoi(words[1], &count) || !absl::SimpleAtoi(words[2], &seed)) {
    std::cerr << "usage: positions played|locked COUNT SEED [VARIANT...]\n";
    return 2;
  }
  std::vector<Variant> variants;
  for (const char* name : words.subspan(3)) {
    const absl::StatusOr<Variant> variant = ParseVariant(name);
    if (!variant.ok()) {
      std::cerr << variant.status().message() << '\n';
      return 2;
    }
    variants.push_back(*variant);
  }
  if (variants.empty()) variants.assign(kVariants.begin(), kVariants.end());
  Dice dice(seed);
  for (Variant variant : variants) {
    for (int written = 0; written < count;) {
      const std::optional<Position> pos =
          kind == "played" ? PlayedPosition(dice, variant) : LockedPosition(dice, variant);
      if (!pos) continue;
      std::cout << VariantKey(variant) << '\t' << WriteFen(*pos)
                << (dice.OneIn(2) ? "\twhite\t?\n" : "\tblack\t?\n");
      ++written;
    }
  }
  return 0;
}

}  // namespace
}  // namespace flagfall

int main(int argc, char** argv) { return flagfall::Run({argv + 1, argv + argc}); }
