#include "adjudicator/forced/tablebase.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {
namespace {

constexpr size_t kDrawnLinePlies = 10;

// Three bits for the number of men of each role, the strongest highest.
uint64_t ArmyOf(const Position& pos, Color color) {
  uint64_t army = 0;
  for (Role role : kRoles) army |= Count(pos.Men(color, role)) << 3 * role;
  return army;
}

bool HasCastlingRights(const Position& pos) {
  return pos.castling_files[kWhite] | pos.castling_files[kBlack];
}

std::string StateKey(Position pos) {
  pos.halfmove_clock = 0;
  pos.move_number = 1;
  return WriteFen(pos);
}

}  // namespace

Tablebase::Tablebase(Conduct conduct, LabellingProgress progress)
    : conduct_(conduct), progress_(std::move(progress)) {}

Label Tablebase::LabelOf(const Position& pos) {
  if (const Ending ending = EndingOf(pos); ending.IsOver()) return Label::Of(ending, conduct_);
  if (!HasCastlingRights(pos)) return LookUp(pos, conduct_);
  const std::string key = StateKey(pos);
  if (!with_castling_rights_.contains(key)) LabelWhileCastlingRightsLast(pos);
  return with_castling_rights_[key];
}

std::vector<Move> Tablebase::BestLine(Position pos) {
  const Label label = LabelOf(pos);
  const size_t length = label.IsWin() ? label.plies : kDrawnLinePlies;
  std::vector<Move> line;
  while (line.size() < length && !EndingOf(pos).IsOver()) {
    const MoveList moves = LegalMoves(pos);
    line.push_back(*std::ranges::min_element(moves, [&](Move a, Move b) {
      const Label after_a = LabelOf(Played(pos, a));
      const Label after_b = LabelOf(Played(pos, b));
      // Among equals, a capture makes the point soonest.
      if (after_a == after_b) return pos.IsCapture(a) && !pos.IsCapture(b);
      return Prefers(pos.turn, conduct_, after_a, after_b);
    }));
    Play(pos, line.back());
  }
  return line;
}

Label Tablebase::LookUp(const Position& pos, Conduct conduct) {
  const uint64_t white = ArmyOf(pos, kWhite);
  const uint64_t black = ArmyOf(pos, kBlack);
  if (white == 0) return Label::Of(EndingOf(pos), conduct);
  // One table serves both colours.
  if (!pos.traits().HasHorde() && black > white) {
    if (conduct != Conduct::kBestPlay) {
      conduct = conduct == Conduct::kHelpWhite ? Conduct::kHelpBlack : Conduct::kHelpWhite;
    }
    const Label swapped = LookUp(WithColorsSwapped(pos), conduct);
    return {-swapped.value, swapped.plies};
  }
  const uint64_t key =
      (white << 18 | black) << 16 | pos.files << 12 | pos.ranks << 8 | static_cast<int>(conduct);
  std::unique_ptr<LabelTable>& table = tables_[key];
  if (!table) {
    table = std::make_unique<LabelTable>(
        MaterialClass(pos), conduct, [&](const Position& next) { return LookUp(next, conduct); },
        progress_);
  }
  return table->LabelOf(pos);
}

// The tables know no castling. While a right lasts a king and a rook stand still, which leaves so
// few positions that they can be labelled round by round from their moves.
void Tablebase::LabelWhileCastlingRightsLast(const Position& start) {
  struct Node {
    Position pos;
    std::vector<size_t> successors = {};
    std::optional<Label> best_exit = std::nullopt;
    Label label = {};
  };
  std::vector<Node> nodes = {{start}};
  std::unordered_map<std::string, size_t> numbers = {{StateKey(start), 0}};
  const auto keep_better = [&](std::optional<Label>& best, Color mover, Label label) {
    if (!best || Prefers(mover, conduct_, label, *best)) best = label;
  };
  int last_round = 0;
  for (size_t number = 0; number < nodes.size(); ++number) {
    const Position pos = nodes[number].pos;
    for (Move move : LegalMoves(pos)) {
      const Position next = Played(pos, move);
      if (HasCastlingRights(next) && !EndingOf(next).IsOver()) {
        const auto [entry, is_new] = numbers.try_emplace(StateKey(next), nodes.size());
        if (is_new) nodes.push_back({next});
        nodes[number].successors.push_back(entry->second);
      } else {
        const Label label = LabelOf(next);
        keep_better(nodes[number].best_exit, pos.turn, label);
        last_round = std::max(last_round, label.plies);
      }
    }
  }
  for (int round = 0; round <= last_round; ++round) {
    for (Node& node : nodes) {
      if (node.label.IsWin()) continue;
      std::optional<Label> best = node.best_exit;
      for (size_t next : node.successors) keep_better(best, node.pos.turn, nodes[next].label);
      if (!best->IsWin() || best->plies != round) continue;
      node.label = best->OneMoveEarlier();
      last_round = std::max(last_round, round + 1);
    }
  }
  for (const auto& [key, number] : numbers) with_castling_rights_[key] = nodes[number].label;
}

}  // namespace flagfall
