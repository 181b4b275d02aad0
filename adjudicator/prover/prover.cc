#include "adjudicator/prover/prover.h"

#include <algorithm>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "adjudicator/board/board.h"
#include "adjudicator/prover/exhaustive_search.h"
#include "adjudicator/prover/proofs/forced_lines.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/wins/queen_mate.h"
#include "adjudicator/prover/wins/shorten.h"
#include "adjudicator/prover/wins/targets/target_search.h"

namespace flagfall {
namespace {

// A guided search from the position itself settles nearly every real game.
constexpr int kFirstGuidedAttempts = 8;
// Most of the rest fall to the exhaustive search before the relaxed search is worth starting.
constexpr uint64_t kExhaustiveHeadStart = 4000;
// From then on the searches take turns, so that none starves the others.
constexpr uint64_t kNodesPerTurn = 2000;
// The relaxed search soon fails where it cannot succeed, so while it lasts it gets the most.
constexpr uint64_t kRelaxedTurns = 3;
// Heading for a target works early or hardly ever.
constexpr int kEarlyTurns = 8;
constexpr uint64_t kNodesPerLateTargetTurn = kNodesPerTurn / 8;
// All that quick effort may spend: a few milliseconds.
constexpr uint64_t kQuickSearchNodes = 40'000;
// With more plies left than this, the move limit is first ignored: that is far cheaper, and
// a proof, or a line that happens to fit, holds under the limit too.
constexpr int kNearMoveLimit = 16;
// Between queries a prover keeps tables of up to this size, and this share of a limited pool.
constexpr size_t kMostKeptBytes = size_t{16} << 20;
constexpr size_t kKeptShare = 64;

[[gnu::noinline]] Analysis AnalyzeMaterial(const Position& pos, Color winner) {
  const Ending ending = EndingOf(pos);
  if (ending.IsWonBy(winner)) return {Win{}};
  const MaterialRule rule = InsufficientMaterial(pos, winner);
  if (rule != MaterialRule::kNone) return {MaterialProof{rule}};
  if (ending.IsOver()) return {GameOverProof{ending, pos.WayOf(ending.winner)}};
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

void Conclude(const Budget& budget, Analysis& analysis) {
  analysis.nodes = budget.spent();
  // Even what was found after a step had been cut short may differ from an undisturbed search's.
  if (budget.IsCutShort()) analysis.outcome = budget.shortage();
}

}  // namespace

struct Prover::Workspace {
  explicit Workspace(MemoryPool& pool) : memory(pool) {}

  Analysis Analyze(const Position& pos, const Query& query, Outlook outlook) {
    const Goal goal = GoalOf(pos, query);
    Budget budget(query.limits, memory);
    Analysis analysis = forced_lines.Analyze(pos, goal, outlook, budget);
    analysis.nodes = budget.spent();
    if (const Undetermined* why = std::get_if<Undetermined>(&analysis.outcome)) {
      if (query.effort == Effort::kFull) {
        analysis = Decide(pos, goal, budget);
        Conclude(budget, analysis);
      } else if (*why == Undetermined::kOutOfNodes || budget.IsCutShort()) {
        analysis = SearchBriefly(pos, goal, query.limits, budget.spent());
      }
    }
    return analysis;
  }

  // Quick effort's last resort, for a position that looks dead.
  [[gnu::noinline]] Analysis SearchBriefly(const Position& pos, const Goal& goal,
                                           SearchLimits limits, uint64_t spent) {
    limits.max_nodes = kQuickSearchNodes;
    Budget budget(limits, memory);
    budget.Spend(spent);
    Rng rng;
    Analysis analysis = Search(pos, {goal.winner, 0}, rng, budget);
    if (!analysis.proof()) analysis = {Undetermined::kNoProof};
    Conclude(budget, analysis);
    return analysis;
  }

  // For a position that the quick proofs have left open.
  [[gnu::noinline]] Analysis Decide(const Position& pos, const Goal& goal, Budget& budget) {
    Rng rng;
    Analysis analysis = TryForWin(pos, goal, rng, budget);
    if (!IsStillOpen(pos, goal, analysis)) return analysis;
    if (goal.move_limit > pos.halfmove_clock + kNearMoveLimit) {
      analysis = Search(pos, {goal.winner, 0}, rng, budget);
      if (!IsStillOpen(pos, goal, analysis)) return analysis;
    }
    analysis = Search(pos, goal, rng, budget);
    return IsStillOpen(pos, goal, analysis) ? Analysis{Undetermined::kNoProof} : analysis;
  }

  Analysis TryForWin(const Position& pos, const Goal& goal, Rng& rng, Budget& budget) {
    Win win;
    if (FindQueenMate(pos, goal, rng, budget, win.line)) return {std::move(win)};
    // With a rook or a queen, one more try is far likelier to succeed than a proof.
    const int last_try_before_proof = pos.Men(goal.winner) & pos.StraightSliders() ? 2 : 0;
    for (int attempt = 0; attempt < kFirstGuidedAttempts; ++attempt) {
      if (budget.IsUsedUp()) return {Undetermined::kOutOfNodes};
      if (guided.FindWin(pos, goal, attempt, rng, budget, win.line)) return {std::move(win)};
      if (attempt == last_try_before_proof) {
        if (const auto proof = ProveStatically(pos, goal.winner)) return {*proof};
      }
    }
    return {Undetermined::kNoProof};
  }

  Analysis Search(const Position& pos, const Goal& goal, Rng& rng, Budget& budget) {
    using Explored = ExhaustiveSearch::Outcome;
    using Relaxed = RelaxedSearch::Outcome;
    Win win;
    exhaustive.Start(pos, goal);
    Explored explored =
        exhaustive.Resume(budget.spent() + kExhaustiveHeadStart, rng, budget, win.line);
    if (explored == Explored::kPaused || explored == Explored::kAbandoned) {
      relaxed.Start(pos, goal.winner);
      targets.Start(pos, goal);
    }
    for (int turn = 0; explored != Explored::kWon && explored != Explored::kExhausted; ++turn) {
      if (budget.IsUsedUp()) return {Undetermined::kOutOfNodes};
      const uint64_t relaxed_share = kRelaxedTurns * kNodesPerTurn;
      const Relaxed outcome = relaxed.Resume(budget.spent() + relaxed_share, budget);
      if (outcome == Relaxed::kProven) return {RelaxedSearchProof{relaxed.positions()}};
      const uint64_t targets_share = turn < kEarlyTurns ? kNodesPerTurn : kNodesPerLateTargetTurn;
      if (targets.Resume(targets_share, budget, win.line)) return {std::move(win)};
      if (explored == Explored::kPaused) {
        explored = exhaustive.Resume(budget.spent() + kNodesPerTurn, rng, budget, win.line);
      } else if (outcome == Relaxed::kFailed) {
        return {budget.IsUsedUp() ? Undetermined::kOutOfNodes : Undetermined::kTableFull};
      }
    }
    if (explored == Explored::kWon) return {std::move(win)};
    if (exhaustive.met_move_limit()) return {MoveLimitProof{exhaustive.positions()}};
    return {ExhaustionProof{exhaustive.positions()}};
  }

  MemoryAccount memory;
  ForcedLines forced_lines;
  GuidedSearch guided;
  TargetSearch targets;
  ExhaustiveSearch exhaustive{guided};
  RelaxedSearch relaxed;
};

Prover::Prover(MemoryPool& memory) : memory_(memory) {}
Prover::~Prover() = default;

void Prover::ReleaseMemory() { workspace_.reset(); }

// Out of line, so that the answers that need no workspace do not pay for its frame.
template <typename Work, typename Fallback>
[[gnu::noinline]] auto Prover::InWorkspace(Work work, Fallback without_memory) {
  try {
    if (!workspace_) workspace_ = std::make_unique<Workspace>(memory_);
    const absl::Cleanup give_back = [this] {
      const size_t held = workspace_->memory.held();
      if (held != 0 && held > std::min(kMostKeptBytes, memory_.capacity() / kKeptShare)) {
        ReleaseMemory();
      }
    };
    return work(*workspace_);
  } catch (const std::bad_alloc&) {
    ReleaseMemory();
    memory_.NoteFailure();
    return without_memory();
  }
}

Analysis Prover::Analyze(const Position& pos, const Query& query) {
  if (query.effort == Effort::kMaterial) return AnalyzeMaterial(pos, query.winner);
  const Outlook outlook = OutlookOf(pos, GoalOf(pos, query));
  if (outlook == Outlook::kOpen && query.effort == Effort::kQuick) return {Undetermined::kNoProof};
  return InWorkspace(
      [&, outlook](Workspace& workspace) { return workspace.Analyze(pos, query, outlook); },
      [] { return Analysis{Undetermined::kOutOfMemory}; });
}

std::vector<Move> Prover::Shorten(const Position& pos, const Query& query,
                                  std::span<const Move> line, uint64_t nodes) {
  const auto unchanged = [&] { return std::vector<Move>(line.begin(), line.end()); };
  const auto shorten = [&](Workspace& workspace) {
    const Goal goal = GoalOf(pos, query);
    SearchLimits limits = query.limits;
    limits.max_nodes = nodes;
    Budget budget(limits, workspace.memory);
    std::vector<Move> shorter = unchanged();
    ShortenLine(pos, goal, workspace.guided, nodes, budget, shorter);
    return ReplaysToWin(pos, goal, shorter) ? shorter : unchanged();
  };
  return InWorkspace(shorten, unchanged);
}

}  // namespace flagfall
