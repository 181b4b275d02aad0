#include "adjudicator/prover/evidence/forced_tree.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {
namespace {

using Line = ForcedTree::Line;

constexpr size_t kMostTreePositions = 1000;
constexpr uint64_t kMostTreeNodes = 200'000;
constexpr size_t kMostLinesShown = 12;
constexpr size_t kMostMainLines = 6;

// Whether a proof follows moves, and so is no place for a line to end.
bool RestsOnMoves(const Proof& proof) {
  const auto* limit = std::get_if<MoveLimitProof>(&proof);
  return std::holds_alternative<ForcedLinesProof>(proof) ||
         std::holds_alternative<ExhaustionProof>(proof) || (limit && limit->positions > 0);
}

// Empty if the line goes on.
std::string EndOfLine(const Position& pos, Query query, Prover& prover, uint64_t& nodes) {
  const Ending ending = EndingOf(pos);
  if (ending.kind == Ending::kStalemate) return "it is stalemate";
  if (ending.kind == Ending::kCheckmate) return ColorName(pos.turn) + " is checkmated";
  if (ending.IsDecisive()) return ColorName(ending.winner) + " has won";
  if (ending.IsOver()) return "the game is drawn";
  query.effort = Effort::kQuick;
  const Analysis analysis = prover.Analyze(pos, query);
  nodes += analysis.nodes;
  if (!analysis.proof() || RestsOnMoves(*analysis.proof())) return "";
  return ExplainReason(analysis, query.winner);
}

std::string RepetitionKey(Position pos) {
  pos.halfmove_clock = 0;
  pos.move_number = 1;
  return WriteFen(pos);
}

// The shortest line after each move at the first branching. `lines` is ordered by length.
std::vector<Line> MainLines(const std::vector<Line>& lines) {
  if (lines.empty()) return {};
  const std::vector<Move>& shortest = lines.front().moves;
  size_t trunk = shortest.size() - 1;
  for (const Line& line : lines) {
    trunk =
        std::min<size_t>(trunk, std::ranges::mismatch(shortest, line.moves).in1 - shortest.begin());
  }
  std::vector<Line> main;
  for (const Line& line : lines) {
    const auto same_branch = [&](const Line& kept) {
      return kept.moves[trunk] == line.moves[trunk];
    };
    if (main.size() < kMostMainLines && std::ranges::none_of(main, same_branch))
      main.push_back(line);
  }
  return main;
}

}  // namespace

ForcedTree ListForcedLines(const Position& pos, const Query& query, const Proof& proof,
                           Prover& prover) {
  if (!RestsOnMoves(proof)) return {};
  std::vector<std::pair<Position, std::vector<Move>>> queue = {{pos, {}}};
  std::set<std::string> seen = {RepetitionKey(pos)};
  std::vector<Line> ended;
  std::vector<Line> repeated;
  // A few lines of a wide search would give a wrong idea of it, so it is shown whole or not at all.
  const bool has_main_lines = std::holds_alternative<ForcedLinesProof>(proof);
  const size_t most_positions = has_main_lines ? kMostTreePositions : 4 * kMostLinesShown;
  uint64_t nodes = 0;
  size_t next = 0;
  for (; next < queue.size() && queue.size() + ended.size() < most_positions &&
         nodes < kMostTreeNodes;
       ++next) {
    const auto [from, moves] = queue[next];
    for (Move move : LegalMoves(from)) {
      const Position to = Played(from, move);
      Line line{moves, EndOfLine(to, query, prover, nodes)};
      line.moves.push_back(move);
      if (!line.end.empty()) {
        ended.push_back(std::move(line));
      } else if (seen.insert(RepetitionKey(to)).second) {
        queue.emplace_back(to, std::move(line.moves));
      } else {
        repeated.push_back({std::move(line.moves), "the position has been seen before"});
      }
    }
  }
  if (next == queue.size() && ended.size() + repeated.size() <= kMostLinesShown) {
    ended.insert(ended.end(), repeated.begin(), repeated.end());
    return {ended, true};
  }
  if (!has_main_lines) return {};
  return {MainLines(ended.empty() ? repeated : ended), false};
}

std::string ExplainOnlyLine(const Position& pos, const ForcedTree& tree) {
  if (!tree.all_lines || tree.lines.size() != 1) return "";
  const auto& [moves, end] = tree.lines.front();
  return absl::StrCat(moves.size() == 1 ? "the only move is " + WriteSan(pos, moves.front())
                                        : "the only moves are " + WriteSanLine(pos, moves),
                      ", after which ", end);
}

}  // namespace flagfall
