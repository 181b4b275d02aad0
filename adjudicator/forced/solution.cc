#include "adjudicator/forced/solution.h"

#include <utility>

#include "adjudicator/board/board.h"

namespace flagfall {
namespace {

struct Branch {
  std::vector<Move> line;
  Position end;

  void Extend(Move move) {
    line.push_back(move);
    Play(end, move);
  }
};

std::vector<Branch> WithEveryDefence(const std::vector<Branch>& branches) {
  std::vector<Branch> longer;
  for (const Branch& branch : branches) {
    const MoveList defences = LegalMoves(branch.end);
    if (defences.empty()) longer.push_back(branch);
    for (Move defence : defences) longer.emplace_back(branch).Extend(defence);
  }
  return longer;
}

}  // namespace

Solution SolutionOf(WinSearch& search, const Position& pos, Color winner, size_t most_lines) {
  Solution solution;
  std::vector<Branch> branches = {{{}, pos}};
  const size_t plies = 2 * search.MovesToWin(pos) + 1;
  for (Color turn = pos.turn; solution.branching_plies < plies; turn = Opponent(turn)) {
    if (turn == winner) {
      for (Branch& branch : branches) {
        if (!EndingOf(branch.end).IsOver()) branch.Extend(search.BestMove(branch.end));
      }
    } else {
      std::vector<Branch> longer = WithEveryDefence(branches);
      if (longer.size() > std::max(most_lines, branches.size()) && solution.branching_plies > 1) {
        solution.complete = false;
        break;
      }
      branches = std::move(longer);
    }
    ++solution.branching_plies;
  }
  for (Branch& branch : branches) {
    for (Move move : search.MainLine(branch.end)) branch.line.push_back(move);
    solution.lines.push_back(std::move(branch.line));
  }
  return solution;
}

}  // namespace flagfall
