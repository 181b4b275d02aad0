#include "adjudicator/prover/exhaustive_search.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <variant>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/search/winning_move.h"
#include "adjudicator/prover/wins/guided/weights.h"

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

// The side whose king seems to have more room.
Color KingWithMoreRoom(const Position& pos) {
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

void ExhaustiveSearch::Start(const Position& root, const Goal& goal) {
  goal_ = goal;
  variant_ = root.variant;
  met_limit_ = false;
  root_exposes_king_ = Checkers(root, Opponent(root.turn)) != 0;
  guided_credit_ = 0;
  guided_attempts_ = 0;
  sampler_ = {};
  novelty_.Reset();
  graph_.Reset(root, KingWithMoreRoom(root), goal.move_limit > 0);
  failed_proofs_.Reset();
  failed_proofs_.Add(0U);
  queue_.Reset();
  queue_.Push(0, 0);
}

// The swept king's squares for which a proof settles the node; `pos` is one of its positions. The
// proof is tried where the last move may have made one possible. Where the kings stand seldom
// matters to it, so it is tried less and less often in a layout in which it keeps failing.
Bitboard ExhaustiveSearch::CutOffSquares(const Position& pos, uint32_t index, Budget& budget) {
  const PositionGraph::Node& node = graph_[index];
  const bool is_first_chance = root_exposes_king_ && node.parent == 0;
  if (index == 0 || !(FollowsIrreversibleMove(pos) || is_first_chance)) return 0;
  uint32_t& failures = failed_proofs_[node.layout];
  if (!std::has_single_bit(++failures) || EndingOf(pos).IsOver()) return 0;
  const bool material_changed =
      node.move == kSweptKingStep || ChangesMaterial(graph_.RestAt(node.parent), node.move);
  const std::optional<Proof> proof = ProveCutOff(pos, goal_.winner, material_changed, budget);
  if (!proof) return 0;
  failures = 0;
  if (!Several(node.squares)) return kAllSquares;
  // A blockade holds wherever in its region the king stands.
  const auto* blockade = std::get_if<BlockadeProof>(&*proof);
  return blockade ? blockade->reach.sides[graph_.swept_side()].may_stand[kKing]
                  : graph_.SweptKingOf(pos);
}

// The guided search gets a share of the nodes, a smaller one the more often it has failed, and
// spends it on positions in which something has just changed.
bool ExhaustiveSearch::TryForWin(const Position& pos, Rng& rng, Budget& budget,
                                 std::vector<Move>& line) {
  constexpr int kNodesPerAttempt = 8;
  if (guided_credit_ < (FollowsIrreversibleMove(pos) ? 0 : kWeights.credit_for_quiet_position)) {
    return false;
  }
  if (EndingOf(pos).IsOver()) return false;
  const uint64_t before = budget.spent();
  const int attempt = rng.Roll(1 + std::bit_width(++guided_attempts_));
  if (guided_.FindWin(pos, goal_, attempt, rng, budget, line)) return true;
  budget.Spend(kNodesPerAttempt);
  guided_credit_ -=
      (budget.spent() - before) * (1 + guided_attempts_ / kWeights.failures_per_share);
  return false;
}

// Queues a new node, of which `pos` is one position, unless the game ends there.
void ExhaustiveSearch::Admit(const Position& pos, uint32_t index) {
  if (graph_[index].layout == failed_proofs_.size()) failed_proofs_.Add(0U);
  if (FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos)) return;
  if (goal_.IsPastLimit(pos)) {
    met_limit_ = true;
    return;
  }
  // Under a move limit the short ways come first, or each position would be opened many times.
  const int lateness = goal_.move_limit > 0 ? 4 * (pos.halfmove_clock % 128) : 0;
  const int staleness = novelty_.Staleness(pos, FollowsIrreversibleMove(pos));
  queue_.Push(staleness + Remoteness(pos, goal_.winner) + lateness, index);
}

bool ExhaustiveSearch::MakeRoom(uint32_t count, Budget& budget) {
  return !budget.IsUsedUp() && graph_.MakeRoom(count, budget) && queue_.MakeRoom(count, budget) &&
         failed_proofs_.MakeRoom(count, budget);
}

void ExhaustiveSearch::Charge(uint32_t moves, uint32_t new_nodes, Budget& budget) {
  const uint32_t nodes = new_nodes + (moves - new_nodes + kRepeatsPerNode / 2) / kRepeatsPerNode;
  budget.Spend(nodes);
  guided_credit_ += nodes;
}

template <typename V>
ExhaustiveSearch::Outcome ExhaustiveSearch::Expand(uint32_t index, const Position& pos,
                                                   Budget& budget, std::vector<Move>& line) {
  MovesAndKingSteps moves(PlainSquares<V>(pos));
  GenerateMoves<V>(pos, moves);
  const size_t layout_changes = moves.size();
  if (moves.king_steps) {
    moves.MoveList::Add(kKing, pos.King(pos.turn), graph_.UnseenSteps(index, moves.king_steps));
  }
  if (!MakeRoom(moves.size(), budget)) return Outcome::kAbandoned;
  const uint32_t known = graph_.size();
  for (size_t number = 0; number < moves.size(); ++number) {
    const Position next = After<V>(pos, moves[number]);
    const uint32_t layout = number < layout_changes ? graph_.LayoutOf(next) : graph_[index].layout;
    const uint32_t child = graph_.Add(next, graph_.SweptKingOf(next), index, moves[number], layout);
    if (child == PositionGraph::kNone) continue;
    if (IsWon<V>(next, goal_.winner)) {
      line = graph_.LineTo(child, graph_.SweptKingOf(next));
      budget.Spend(number + 1);
      return Outcome::kWon;
    }
    Admit(next, child);
  }
  Charge(moves.size(), graph_.size() - known, budget);
  return Outcome::kPaused;
}

template <typename V>
ExhaustiveSearch::Outcome ExhaustiveSearch::Sweep(uint32_t index, const Position& rest,
                                                  Bitboard squares, Budget& budget,
                                                  std::vector<Move>& line) {
  squares &= ~EndsSuddenly<V>(rest);
  if (!squares) return Outcome::kPaused;
  MoveList moves;
  ListSweptMoves(rest, moves);
  const int most_king_moves = 1 + Count(rest.Occupied());
  if (!MakeRoom(moves.size() + most_king_moves, budget)) return Outcome::kAbandoned;
  const uint32_t known = graph_.size();
  uint32_t visited = 0;
  const auto visit = [&](const Position& next, Bitboard reached, Move move) {
    ++visited;
    const bool keeps_layout =
        move.role == kKing && !FollowsIrreversibleMove(next) && rest.en_passant == kNoSquare;
    const uint32_t layout = keeps_layout ? graph_[index].layout : graph_.LayoutOf(next);
    const uint32_t child = graph_.Add(next, reached, index, move, layout);
    if (child == PositionGraph::kNone) return false;
    const Bitboard fresh = graph_[child].squares;
    if (next.turn != goal_.winner) {
      for (Square square :
           Squares(fresh & (MayBeCheck(next, graph_.swept_side()) | EndsSuddenly<V>(next)))) {
        if (!IsWon<V>(graph_.WithSweptKing(next, Bit(square)), goal_.winner)) continue;
        line = graph_.LineTo(child, Bit(square));
        return true;
      }
    }
    Admit(graph_.WithSweptKing(next, Bit(sampler_.Pick(fresh))), child);
    return false;
  };
  const bool is_won = SweepMoves(rest, graph_.swept_side(), squares, moves, visit);
  Charge(visited, graph_.size() - known, budget);
  return is_won ? Outcome::kWon : Outcome::kPaused;
}

template <typename V>
ExhaustiveSearch::Outcome ExhaustiveSearch::Explore(uint64_t until, Rng& rng, Budget& budget,
                                                    std::vector<Move>& line) {
  while (!queue_.empty()) {
    if (budget.spent() >= until || budget.IsUsedUp()) return Outcome::kPaused;
    const uint32_t index = queue_.Pop();
    const Position rest = graph_.RestAt(index);
    Bitboard squares = graph_[index].squares;
    const Bitboard sample = Several(squares) ? Bit(sampler_.Pick(squares)) : squares;
    const Position pos = graph_.WithSweptKing(rest, sample);
    if (const Bitboard cut_off = CutOffSquares(pos, index, budget)) {
      squares &= ~cut_off;
      if (!squares) continue;
    } else if (TryForWin(pos, rng, budget, line)) {
      const std::vector<Move> start = graph_.LineTo(index, sample);
      line.insert(line.begin(), start.begin(), start.end());
      return Outcome::kWon;
    }
    const Outcome outcome = [&] {
      if constexpr (kCanSweep<V>) {
        // Rights are never regained, so a node of several positions is always swept.
        if (goal_.move_limit == 0 && !(pos.castling_files[kWhite] | pos.castling_files[kBlack])) {
          return Sweep<V>(index, rest, squares, budget, line);
        }
      }
      return Expand<V>(index, pos, budget, line);
    }();
    if (outcome != Outcome::kPaused) return outcome;
  }
  // More could not be certified.
  return graph_.positions() <= kMostPositions ? Outcome::kExhausted : Outcome::kAbandoned;
}

ExhaustiveSearch::Outcome ExhaustiveSearch::Resume(uint64_t until, Rng& rng, Budget& budget,
                                                   std::vector<Move>& line) {
  return WithPolicy(variant_, [&]<typename V>(V) { return Explore<V>(until, rng, budget, line); });
}

}  // namespace flagfall
