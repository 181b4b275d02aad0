#include "adjudicator/forced/label_table.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/forced/unmoves.h"

namespace flagfall {
namespace {

// Far above the longest win with four men.
constexpr uint8_t kUnlabelled = 254;
constexpr uint8_t kNoPosition = 255;

constexpr size_t kStepsBetweenReports = 1 << 16;
constexpr double kSeedingShare = 0.4;

}  // namespace

LabelTable::LabelTable(MaterialClass material, Conduct conduct, const OtherClasses& other_classes,
                       const LabellingProgress& progress)
    : material_(std::move(material)),
      conduct_(conduct),
      plies_(material_.size(), kNoPosition),
      defences_(material_.size()) {
  const auto report = [&](size_t steps, size_t of, double start, double share) {
    if (progress && steps % kStepsBetweenReports == 0) {
      progress(material_.name(), start + share * steps / (of + 1));
    }
  };
  size_t positions = 0;
  for (size_t index = 0; index < plies_.size(); ++index) {
    report(index, plies_.size(), 0, kSeedingShare);
    if (const std::optional<Position> pos = material_.PositionAt(index)) {
      Seed(index, *pos, other_classes);
      ++positions;
    }
  }
  size_t labelled = 0;
  const uint8_t* const first = plies_.data();
  const uint8_t* const end = first + plies_.size();
  for (int round = 0; round <= longest_; ++round) {
    for (const uint8_t* at = first;
         (at = static_cast<const uint8_t*>(std::memchr(at, round, end - at))); ++at) {
      Propagate(at - first, round);
      report(++labelled, positions, kSeedingShare, 1 - kSeedingShare);
    }
  }
  defences_ = std::vector<Defences>();
  if (progress) progress(material_.name(), 1);
}

Label LabelTable::LabelOf(const Position& pos) const {
  const int plies = plies_[material_.IndexOf(pos)];
  if (plies == kUnlabelled) return {};
  return Label::Win(plies % 2 ? pos.turn : Opponent(pos.turn), plies);
}

// A win by leaving the class is noted now, but may still give way to a faster one inside it.
void LabelTable::Seed(size_t index, const Position& pos, const OtherClasses& other_classes) {
  plies_[index] = kUnlabelled;
  const MoveList moves = LegalMoves(pos);
  if (moves.empty()) {
    if (Label::Of(EndingOf(pos), conduct_).IsWin()) Assign(index, 0);
    return;
  }
  Defences defences{.open = static_cast<uint8_t>(moves.size())};
  for (Move move : moves) {
    if (!pos.IsCapture(move) && move.kind != MoveKind::kPromotion) continue;
    const Label label = other_classes(Played(pos, move)).OneMoveEarlier();
    if (!label.IsWin()) continue;
    if (conduct_ != Conduct::kBestPlay || label.Winner() == pos.turn) {
      Assign(index, label.plies);
    } else {
      --defences.open;
      defences.longest_exit = std::max<int>(defences.longest_exit, label.plies);
    }
  }
  if (defences.open == 0) Assign(index, defences.longest_exit);
  defences_[index] = defences;
}

void LabelTable::Propagate(size_t index, int plies) {
  const bool one_move_is_enough = conduct_ != Conduct::kBestPlay || plies % 2 == 0;
  ForEachQuietUnmove(*material_.PositionAt(index), [&](const Position& before, Move /*move*/) {
    const size_t earlier = material_.IndexOf(before);
    if (one_move_is_enough) {
      if (plies_[earlier] != kNoPosition) Assign(earlier, plies + 1);
    } else if (plies_[earlier] == kUnlabelled && --defences_[earlier].open == 0) {
      Assign(earlier, std::max<int>(plies + 1, defences_[earlier].longest_exit));
    }
  });
}

void LabelTable::Assign(size_t index, int plies) {
  if (plies >= plies_[index]) return;
  plies_[index] = plies;
  longest_ = std::max(longest_, plies);
}

}  // namespace flagfall
