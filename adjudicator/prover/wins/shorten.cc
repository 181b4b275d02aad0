// Three techniques, of which each finds what the others miss: leaving moves out of a line,
// searching afresh from points along it, and trying every line of a few plies.
#include "adjudicator/prover/wins/shorten.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/search/winning_move.h"

namespace flagfall {
namespace {

// A fresh line that is at most this much longer than the best may beat it once it is pruned.
constexpr size_t kPliesWorthPruning = 4;
constexpr int kMostVariedAttempt = 4;
// Where the guided search finds nothing as short as this, there is hardly ever a line of a few
// plies.
constexpr size_t kLongestWorthExhausting = 10;

// One side's moves without the one at `index`. The piece's next move, if it has one, starts from
// where the piece then still stands.
std::vector<Move> Without(std::vector<Move> moves, size_t index) {
  const Move left_out = moves[index];
  const auto later = moves.erase(moves.begin() + index);
  const auto next =
      std::find_if(later, moves.end(), [&](Move move) { return move.from == left_out.to; });
  if (next != moves.end()) next->from = left_out.from;
  return moves;
}

// Whether the move is one that its piece could make on an empty board.
bool IsConceivable(Move move, Color color) {
  if (move.kind != MoveKind::kNormal) return true;
  if (move.role != kPawn) return Has(Attacks(move.role, color, move.from, 0), move.to);
  return Distance(move.from, move.to) <= 2;
}

class Shortener {
 public:
  Shortener(const Position& root, const Goal& goal, uint64_t nodes, Budget& budget,
            std::vector<Move>& best)
      : root_(root),
        goal_(goal),
        all_nodes_(nodes),
        guided_nodes_(nodes * 5 / 11),
        budget_(budget),
        best_(best) {}

  void Run(GuidedSearch& guided) {
    Prune(best_);
    // The shortest lines need no guided search.
    if (TryEveryLineUpTo(2)) return;
    Rng rng;
    while (HasNodes(guided_nodes_)) SearchAfresh(guided, rng);
    if (best_.size() <= kLongestWorthExhausting) TryEveryLineUpTo(best_.size());
  }

 private:
  // The moves of the side to move, and those of its opponent.
  using MovesBySide = std::array<std::span<const Move>, 2>;

  bool HasNodes(uint64_t share) { return budget_.spent() < share && !budget_.IsUsedUp(); }

  // Plays the two sides' moves by turns. If they are legal and win, they replace `line`.
  bool Interleave(const MovesBySide& sides, std::vector<Move>& line) {
    Position pos = root_;
    const size_t plies = sides[0].size() + sides[1].size();
    for (size_t ply = 0; ply < plies; ++ply) {
      const Move move = sides[ply % 2][ply / 2];
      if (goal_.IsPastLimit(pos) || !IsLegal(pos, move)) return false;
      // These cost less than the nodes of a search.
      budget_.Spend(ply % 4 == 0);
      Play(pos, move);
    }
    if (!EndingOf(pos).IsWonBy(goal_.winner)) return false;
    line.resize(plies);
    for (size_t ply = 0; ply < plies; ++ply) line[ply] = sides[ply % 2][ply / 2];
    return true;
  }

  // Each way for one side to make do with a move less.
  std::vector<std::vector<Move>> Savings(std::span<const Move> line, size_t first_ply) const {
    const Color color = first_ply == 0 ? root_.turn : Opponent(root_.turn);
    std::vector<Move> moves;
    for (size_t ply = first_ply; ply < line.size(); ply += 2) moves.push_back(line[ply]);
    std::vector<std::vector<Move>> savings;
    for (size_t index = 0; index < moves.size(); ++index) {
      std::vector<Move> fewer = Without(moves, index);
      if (std::ranges::all_of(fewer, [&](Move move) { return IsConceivable(move, color); })) {
        savings.push_back(std::move(fewer));
      }
    }
    return savings;
  }

  bool LeaveOutOneMoveEach(std::vector<Move>& line) {
    const std::vector<std::vector<Move>> replies = Savings(line, 1);
    for (const std::vector<Move>& ours : Savings(line, 0)) {
      for (const std::vector<Move>& theirs : replies) {
        if (!HasNodes(guided_nodes_)) return false;
        if (Interleave({ours, theirs}, line)) return true;
      }
    }
    return false;
  }

  void Prune(std::vector<Move>& line) {
    while (LeaveOutOneMoveEach(line)) {
    }
  }

  // From the root half of the time, and else from some point of the best line.
  void SearchAfresh(GuidedSearch& guided, Rng& rng) {
    const size_t kept = rng.Roll(2) ? 0 : rng.Roll(best_.size());
    std::vector<Move> line(best_.begin(), best_.begin() + kept);
    Position pos = root_;
    for (Move move : line) Play(pos, move);
    std::vector<Move> finish;
    budget_.Spend(kept / 4 + 1);
    if (!guided.FindWin(pos, goal_, rng.Roll(kMostVariedAttempt), rng, budget_, finish)) return;
    line.insert(line.end(), finish.begin(), finish.end());
    if (line.size() > best_.size() + kPliesWorthPruning) return;
    Prune(line);
    // An equal line is taken too, so that the search does not cling to one plan.
    if (line.size() <= best_.size()) best_ = std::move(line);
  }

  // Whether the best line is now known to be the shortest.
  bool TryEveryLineUpTo(size_t most_plies) {
    for (size_t plies = 1; plies < best_.size(); ++plies) {
      if (plies > most_plies || !HasNodes(all_nodes_)) return false;
      std::vector<Move> line(plies);
      if (WithPolicy(root_.variant, [&]<typename V>(V) { return Completes<V>(root_, line); })) {
        best_ = std::move(line);
      }
    }
    return true;
  }

  // Fills `line` with moves that win from `pos`.
  template <typename V>
  bool Completes(const Position& pos, std::span<Move> line) {
    const bool winner_moves_last = (pos.turn == goal_.winner) == (line.size() % 2 == 1);
    constexpr bool kEitherMayMoveLast = V::kTraits.EitherWinsBy(WayToWin::kRunOutOfMoves) ||
                                        V::kTraits.EitherWinsBy(WayToWin::kRace);
    if (!winner_moves_last && !kEitherMayMoveLast) return false;
    if (goal_.IsPastLimit(pos) || !HasNodes(all_nodes_)) return false;
    budget_.Spend();
    if (line.size() == 1) {
      const std::optional<Move> last = FindWinningMove<V>(pos, goal_.winner);
      if (last) line[0] = *last;
      return last.has_value();
    }
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    return std::ranges::any_of(moves, [&](Move move) {
      line[0] = move;
      return Completes<V>(After<V>(pos, move), line.subspan(1));
    });
  }

  const Position& root_;
  const Goal& goal_;
  const uint64_t all_nodes_;
  const uint64_t guided_nodes_;  // The rest go to trying every short line.
  Budget& budget_;
  std::vector<Move>& best_;
};

}  // namespace

void ShortenLine(const Position& pos, const Goal& goal, GuidedSearch& guided, uint64_t nodes,
                 Budget& budget, std::vector<Move>& line) {
  Shortener(pos, goal, nodes, budget, line).Run(guided);
}

}  // namespace flagfall
