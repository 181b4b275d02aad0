#include "adjudicator/prover/explorer.h"

#include <algorithm>
#include <bit>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/search/winning_move.h"
#include "adjudicator/prover/steering/weights.h"

namespace flagfall {
namespace {

// A position seen before is only looked up, which takes a quarter of the time of a new one.
constexpr uint32_t kRepeatsPerNode = 4;

// How far the winner seems from its goal, in the units of Novelty::Staleness().
int Remoteness(const Position& pos, Color winner) {
  const int per_step = kWeights.per_piece_or_check_to_go;
  const int defenders = Count(pos.Men(Opponent(winner)));
  if (pos.WayOf(winner) == WayToWin::kRunOutOfMoves) return per_step * Count(pos.Men(winner));
  if (pos.WayOf(winner) == WayToWin::kCaptureAll) return per_step * defenders;
  const int majors = Count(pos.Men(winner) & pos.StraightSliders());
  const int assets = std::min(2, Count(UnopposedPawns(pos, winner)) + majors) + (majors > 0);
  return per_step * pos.checks_needed[winner] + kWeights.per_asset_lacked * (3 - assets) +
         kWeights.per_defender * defenders;
}

bool ChangesMaterial(const Position& pos, Move move) {
  return pos.IsCapture(move) || move.kind == MoveKind::kPromotion;
}

// The side whose king seems to have more room.
Color Roamer(const Position& pos) {
  const auto room = [&](Color color) {
    const Color enemy = Opponent(color);
    const Bitboard open = ~pos.Men(kPawn) & ~PawnSetAttacks(enemy, pos.Men(enemy, kPawn));
    return Count(Flood(kKing, pos.Men(color, kKing), open));
  };
  return room(kWhite) >= room(kBlack) ? kWhite : kBlack;
}

// Keeps apart the king's steps that change nothing but its square.
struct MovesAndKingSteps : MoveList {
  explicit MovesAndKingSteps(Bitboard plain) : plain_squares(plain) {}

  using MoveList::Add;
  void Add(Role role, Square from, Bitboard targets) {
    if (role == kKing) {
      king_steps |= targets & plain_squares;
      targets &= ~plain_squares;
    }
    MoveList::Add(role, from, targets);
  }

  const Bitboard plain_squares;
  Bitboard king_steps = 0;
};

// Where the king may step without a change to material, rights or the count of checks.
template <typename V>
Bitboard PlainSquares(const Position& pos) {
  if (!V::kTraits.royal_king[pos.turn] || V::kTraits.CountsChecks() ||
      pos.en_passant != kNoSquare || pos.castling_files[pos.turn]) {
    return 0;
  }
  return ~pos.Occupied();
}

}  // namespace

void Explorer::Start(const Position& root, const Goal& goal) {
  goal_ = goal;
  variant_ = root.variant;
  met_limit_ = false;
  steering_credit_ = 0;
  steering_attempts_ = 0;
  novelty_.Reset();
  graph_.Reset(root, Roamer(root), goal.move_limit > 0);
  failed_proofs_.Reset();
  failed_proofs_.Add(0U);
  queue_.Reset();
  queue_.Push(0, 0);
}

int Explorer::Rank(const Position& pos) {
  // Under a move limit the short ways come first, or each position would be opened many times.
  const int lateness = goal_.move_limit > 0 ? 4 * (pos.halfmove_clock % 128) : 0;
  return novelty_.Staleness(pos, FollowsIrreversibleMove(pos)) + Remoteness(pos, goal_.winner) +
         lateness;
}

// By a proof, tried where the last move may have made one possible. Where the kings stand seldom
// matters to it, so it is tried less and less often in a layout in which it keeps failing.
bool Explorer::IsCutOff(const Position& pos, uint32_t index, Budget& budget) {
  if (index == 0 || !FollowsIrreversibleMove(pos)) return false;
  const PositionGraph::Node& node = graph_[index];
  uint32_t& failures = failed_proofs_[node.layout];
  if (!std::has_single_bit(++failures)) return false;
  const bool material_changed = ChangesMaterial(graph_.PositionAt(node.parent), node.move);
  if (!ProveCutOff(pos, goal_.winner, material_changed, budget)) return false;
  failures = 0;
  return true;
}

// The steering gets a share of the nodes, a smaller one the more often it has failed, and spends
// it on positions in which something has just changed.
bool Explorer::SteerFrom(const Position& pos, Rng& rng, Budget& budget, std::vector<Move>& line) {
  constexpr int kNodesPerAttempt = 8;
  if (steering_credit_ < (FollowsIrreversibleMove(pos) ? 0 : kWeights.credit_for_quiet_position)) {
    return false;
  }
  const uint64_t before = budget.spent();
  const int attempt = rng.Roll(1 + std::bit_width(++steering_attempts_));
  if (steering_.FindWin(pos, goal_, attempt, rng, budget, line)) return true;
  budget.Spend(kNodesPerAttempt);
  steering_credit_ -=
      (budget.spent() - before) * (1 + steering_attempts_ / kWeights.failures_per_share);
  return false;
}

// Queues a new position unless the game ends there. Returns whether it is won.
template <typename V>
bool Explorer::Admit(const Position& pos, uint32_t index) {
  if (graph_[index].layout == failed_proofs_.size()) failed_proofs_.Add(0U);
  if (IsWon<V>(pos, goal_.winner)) return true;
  if (FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos)) return false;
  if (goal_.IsPastLimit(pos)) {
    met_limit_ = true;
  } else {
    queue_.Push(Rank(pos), index);
  }
  return false;
}

template <typename V>
Explorer::Outcome Explorer::Explore(uint64_t until, Rng& rng, Budget& budget,
                                    std::vector<Move>& line) {
  while (!queue_.empty()) {
    if (budget.spent() >= until || budget.IsUsedUp()) return Outcome::kPaused;
    const uint32_t index = queue_.Pop();
    const Position pos = graph_.PositionAt(index);
    MovesAndKingSteps moves(PlainSquares<V>(pos));
    GenerateMoves<V>(pos, moves);
    if ((moves.empty() && !moves.king_steps) || IsCutOff(pos, index, budget)) continue;
    if (SteerFrom(pos, rng, budget, line)) {
      const std::vector<Move> start = graph_.LineTo(index);
      line.insert(line.begin(), start.begin(), start.end());
      return Outcome::kWon;
    }
    const size_t layout_changes = moves.size();
    if (moves.king_steps) {
      moves.MoveList::Add(kKing, pos.King(pos.turn), graph_.UnseenSteps(index, moves.king_steps));
    }
    const uint32_t count = moves.size();
    if (budget.IsUsedUp() || !graph_.MakeRoom(count, budget) || !queue_.MakeRoom(count, budget) ||
        !failed_proofs_.MakeRoom(count, budget)) {
      return Outcome::kAbandoned;
    }
    const uint32_t known = graph_.size();
    for (size_t number = 0; number < count; ++number) {
      const Move move = moves[number];
      const Position next = After<V>(pos, move);
      const uint32_t child = number < layout_changes
                                 ? graph_.Add(next, index, move)
                                 : graph_.Add(next, index, move, graph_[index].layout);
      if (child != PositionGraph::kNone && Admit<V>(next, child)) {
        line = graph_.LineTo(child);
        budget.Spend(number + 1);
        return Outcome::kWon;
      }
    }
    const uint32_t added = graph_.size() - known;
    const uint32_t nodes = added + (count - added + kRepeatsPerNode / 2) / kRepeatsPerNode;
    budget.Spend(nodes);
    steering_credit_ += nodes;
  }
  return Outcome::kExhausted;
}

Explorer::Outcome Explorer::Resume(uint64_t until, Rng& rng, Budget& budget,
                                   std::vector<Move>& line) {
  return WithPolicy(variant_, [&]<typename V>(V) { return Explore<V>(until, rng, budget, line); });
}

}  // namespace flagfall
