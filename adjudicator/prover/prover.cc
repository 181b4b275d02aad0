#include "adjudicator/prover/prover.h"

#include <algorithm>
#include <new>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/explorer.h"
#include "adjudicator/prover/proofs/forced_lines.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/shorten.h"
#include "adjudicator/prover/steering/steering.h"

namespace flagfall {
namespace {

// Steering from the position itself settles nearly every real game.
constexpr int kFirstSteeringAttempts = 8;
// Most of the rest fall to the explorer before the relaxed search is worth starting.
constexpr uint64_t kExplorerHeadStart = 4000;
// From then on the two take turns, so that neither starves the other.
constexpr uint64_t kNodesPerTurn = 2000;
// With more half-moves left than this, the move limit is first ignored: that is far cheaper, and
// a proof, or a line that happens to fit, holds under the limit too.
constexpr int kNearMoveLimit = 16;
// Between queries a prover keeps tables of up to this size, and this share of a limited pool.
constexpr size_t kMostKeptBytes = size_t{16} << 20;
constexpr size_t kKeptShare = 64;

Goal GoalOf(const Position& pos, const Query& query) {
  return {query.winner, HasMoveLimit(pos.variant) ? query.limits.move_limit : 0};
}

Analysis AnalyzeMaterial(const Position& pos, Color winner) {
  const Ending ending = EndingOf(pos);
  if (ending.IsWonBy(winner)) return {Win{}};
  const MaterialRule rule = InsufficientMaterial(pos, winner);
  if (rule != MaterialRule::kNone) return {MaterialProof{rule}};
  if (ending.IsOver()) return {GameOverProof{ending}};
  return {Undetermined::kNoProof};
}

bool ReplaysToWin(Position pos, const Goal& goal, std::span<const Move> line) {
  for (Move move : line) {
    if (goal.IsPastLimit(pos) || !IsLegal(pos, move)) return false;
    Play(pos, move);
  }
  return EndingOf(pos).IsWonBy(goal.winner);
}

// Whether there is nothing to show yet: no answer at all, or a line that does not stand up.
bool IsStillOpen(const Position& pos, const Goal& goal, const Analysis& analysis) {
  if (analysis.verdict() == Verdict::kWinnable) return !ReplaysToWin(pos, goal, analysis.line());
  return analysis.reason() == Reason::kNoProof;
}

}  // namespace

struct Prover::Workspace {
  explicit Workspace(MemoryPool& pool) : memory(pool) {}

  Analysis Analyze(const Position& pos, const Goal& goal, Effort effort, Budget& budget) {
    Analysis analysis = forced_lines.Analyze(pos, goal, budget);
    if (analysis.verdict() != Verdict::kUndetermined) return analysis;
    if (effort == Effort::kFull) analysis = Decide(pos, goal, budget);
    if (analysis.verdict() == Verdict::kUndetermined && budget.IsCutShort()) {
      analysis.outcome = budget.shortage();
    }
    return analysis;
  }

  bool HoldsTooMuch() const {
    return memory.held() > std::min(kMostKeptBytes, memory.pool().capacity() / kKeptShare);
  }

  // For a position that the quick proofs have left open.
  Analysis Decide(const Position& pos, const Goal& goal, Budget& budget) {
    Rng rng;
    Analysis analysis = Steer(pos, goal, rng, budget);
    if (!IsStillOpen(pos, goal, analysis)) return analysis;
    if (goal.move_limit > pos.halfmove_clock + kNearMoveLimit) {
      analysis = Search(pos, {goal.winner, 0}, rng, budget);
      if (!IsStillOpen(pos, goal, analysis)) return analysis;
    }
    analysis = Search(pos, goal, rng, budget);
    return IsStillOpen(pos, goal, analysis) ? Analysis{Undetermined::kNoProof} : analysis;
  }

  Analysis Steer(const Position& pos, const Goal& goal, Rng& rng, Budget& budget) {
    Win win;
    for (int boldness = 0; boldness < kFirstSteeringAttempts; ++boldness) {
      if (budget.IsUsedUp()) return {Undetermined::kOutOfNodes};
      if (steering.FindWin(pos, goal, boldness, rng, budget, win.line)) return {std::move(win)};
      if (boldness == 0) {
        if (const auto proof = ProveStatically(pos, goal.winner)) return {*proof};
      }
    }
    return {Undetermined::kNoProof};
  }

  Analysis Search(const Position& pos, const Goal& goal, Rng& rng, Budget& budget) {
    using Explored = Explorer::Outcome;
    using Relaxed = RelaxedSearch::Outcome;
    Win win;
    explorer.Start(pos, goal);
    Explored explored = explorer.Resume(budget.spent() + kExplorerHeadStart, rng, budget, win.line);
    if (explored == Explored::kPaused || explored == Explored::kAbandoned)
      relaxed.Start(pos, goal.winner);
    while (explored != Explored::kWon && explored != Explored::kExhausted) {
      if (budget.IsUsedUp()) return {Undetermined::kOutOfNodes};
      const Relaxed outcome = relaxed.Resume(budget.spent() + kNodesPerTurn, budget);
      if (outcome == Relaxed::kProven) return {RelaxedSearchProof{relaxed.positions()}};
      if (explored == Explored::kPaused) {
        explored = explorer.Resume(budget.spent() + kNodesPerTurn, rng, budget, win.line);
      } else if (outcome == Relaxed::kFailed) {
        return {budget.IsUsedUp() ? Undetermined::kOutOfNodes : Undetermined::kTableFull};
      }
    }
    if (explored == Explored::kWon) return {std::move(win)};
    if (explorer.met_move_limit()) return {MoveLimitProof{explorer.positions()}};
    return {ExhaustionProof{explorer.positions()}};
  }

  MemoryAccount memory;
  ForcedLines forced_lines;
  Steering steering;
  Explorer explorer{steering};
  RelaxedSearch relaxed;
};

Prover::Prover(MemoryPool& memory) : memory_(memory) {}
Prover::~Prover() = default;

template <typename Work>
bool Prover::InWorkspace(Work work) {
  try {
    if (!workspace_) workspace_ = std::make_unique<Workspace>(memory_);
    work(*workspace_);
  } catch (const std::bad_alloc&) {
    workspace_.reset();
    return false;
  }
  if (workspace_->memory.held() != 0 && workspace_->HoldsTooMuch()) workspace_.reset();
  return true;
}

Analysis Prover::Analyze(const Position& pos, const Query& query) {
  if (query.effort == Effort::kMaterial) return AnalyzeMaterial(pos, query.winner);
  Analysis analysis;
  const bool had_memory = InWorkspace([&](Workspace& workspace) {
    Budget budget(query.limits, workspace.memory);
    analysis = workspace.Analyze(pos, GoalOf(pos, query), query.effort, budget);
    analysis.nodes = budget.spent();
  });
  if (!had_memory) analysis.outcome = Undetermined::kOutOfMemory;
  return analysis;
}

std::vector<Move> Prover::Shorten(const Position& pos, const Query& query,
                                  std::span<const Move> line) {
  const Goal goal = GoalOf(pos, query);
  SearchLimits limits = query.limits;
  limits.max_nodes = kShorteningNodes;
  std::vector<Move> shorter(line.begin(), line.end());
  const bool had_memory = InWorkspace([&](Workspace& workspace) {
    Budget budget(limits, workspace.memory);
    ShortenLine(pos, goal, workspace.steering, budget, shorter);
  });
  if (!had_memory || !ReplaysToWin(pos, goal, shorter)) shorter.assign(line.begin(), line.end());
  return shorter;
}

}  // namespace flagfall
