#include "adjudicator/forced/tablebase.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/forced/unmoves.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {
namespace {

// Far above the longest win with four men.
constexpr uint8_t kUnlabelled = 254;
constexpr uint8_t kNoPosition = 255;

constexpr size_t kStepsBetweenReports = 1 << 16;
constexpr double kSeedingShare = 0.4;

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

// The labels of one material class, found by walking un-moves outward from the finished positions.
//
// Round 0 holds the mates. A position is won in round n + 1 once one move leads to a position that
// round n lost for the opponent, and lost once all its moves lead to positions already won for the
// opponent. What no round reaches is drawn. When both sides cooperate, one move is enough for
// either. Captures and promotions leave the class, and bring their labels from smaller tables.
class LabelTable {
 public:
  // Gives the label of a position that a capture or a promotion leads to.
  using OtherClasses = std::function<Label(const Position&)>;

  // Does all the work. It keeps one byte a number, and needs two more meanwhile.
  LabelTable(MaterialClass material, Conduct conduct, const OtherClasses& other_classes,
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

  // For a valid position of the class, without castling rights.
  Label LabelOf(const Position& pos) const {
    const int plies = plies_[material_.IndexOf(pos)];
    if (plies == kUnlabelled) return {};
    return Label::Win(plies % 2 ? pos.turn : Opponent(pos.turn), plies);
  }

 private:
  // Of a position's moves: how many may yet avoid the loss, and the longest loss out of the class.
  struct Defences {
    uint8_t open = 0;
    uint8_t longest_exit = 0;
  };

  // A win by leaving the class is noted now, but may still give way to a faster one inside it.
  void Seed(size_t index, const Position& pos, const OtherClasses& other_classes) {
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

  void Propagate(size_t index, int plies) {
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

  void Assign(size_t index, int plies) {
    if (plies >= plies_[index]) return;
    plies_[index] = plies;
    longest_ = std::max(longest_, plies);
  }

  MaterialClass material_;
  Conduct conduct_;
  // Half-moves to the end. The winner always moves last, so an odd number is a win for the mover.
  std::vector<uint8_t> plies_;
  std::vector<Defences> defences_;
  int longest_ = -1;
};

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
  std::shared_ptr<const LabelTable>& table = tables_[key];
  if (!table) {
    table = std::make_shared<LabelTable>(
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
