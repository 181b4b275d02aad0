#include "adjudicator/prover/prover.h"

#include "adjudicator/board/board.h"
#include "adjudicator/prover/explorer.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/forced_lines.h"
#include "adjudicator/prover/proofs/lone_man.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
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

void AnalyzeMaterial(const Position& pos, Color winner, Analysis& analysis) {
  if (EndingOf(pos).IsWonBy(winner)) return analysis.Conclude(Reason::kAlreadyWon);
  analysis.proof.material_rule = InsufficientMaterial(pos, winner);
  if (analysis.proof.material_rule != MaterialRule::kNone) analysis.Conclude(Reason::kMaterial);
}

bool ReplaysToWin(Position pos, const Goal& goal, const std::vector<Move>& line) {
  for (Move move : line) {
    if (goal.IsPastLimit(pos) || !IsLegal(pos, move)) return false;
    Play(pos, move);
  }
  return EndingOf(pos).IsWonBy(goal.winner);
}

}  // namespace

struct Prover::Workspace {
  // For a position that the quick proofs have left open.
  void Decide(const Position& pos, const Goal& goal, Budget& budget, Analysis& analysis) {
    Rng rng;
    Reason reason = Steer(pos, goal, rng, budget, analysis);
    if (reason == Reason::kNoProof && goal.move_limit > pos.halfmove_clock + kNearMoveLimit) {
      reason = Search(pos, {goal.winner, 0}, rng, budget, analysis);
      if (reason == Reason::kHelpmate && !ReplaysToWin(pos, goal, analysis.line)) {
        reason = Reason::kNoProof;
      }
    }
    if (reason == Reason::kNoProof) reason = Search(pos, goal, rng, budget, analysis);
    if (reason == Reason::kHelpmate && !ReplaysToWin(pos, goal, analysis.line)) {
      reason = Reason::kNoProof;
    }
    if (reason == Reason::kOutOfNodes && budget.interrupted()) reason = Reason::kInterrupted;
    if (reason != Reason::kHelpmate) analysis.line.clear();
    analysis.Conclude(reason);
  }

  Reason Steer(const Position& pos, const Goal& goal, Rng& rng, Budget& budget,
               Analysis& analysis) {
    for (int boldness = 0; boldness < kFirstSteeringAttempts; ++boldness) {
      if (budget.IsUsedUp()) return Reason::kOutOfNodes;
      if (steering.FindWin(pos, goal, boldness, rng, budget, analysis.line)) {
        return Reason::kHelpmate;
      }
      // The quick effort tries this only where it is likely to succeed.
      if (boldness == 0 && ProveBlockade(pos, goal.winner, &analysis.proof)) {
        return Reason::kBlockade;
      }
    }
    const bool proven =
        HasLoneMan(pos, goal.winner) && ProveLoneManCannotMate(pos, goal.winner, &analysis.proof);
    return proven ? Reason::kBlockade : Reason::kNoProof;
  }

  Reason Search(const Position& pos, const Goal& goal, Rng& rng, Budget& budget,
                Analysis& analysis) {
    using Explored = Explorer::Outcome;
    using Relaxed = RelaxedSearch::Outcome;
    analysis.line.clear();
    explorer.Start(pos, goal);
    Explored explored =
        explorer.Resume(budget.spent() + kExplorerHeadStart, rng, budget, analysis.line);
    if (explored == Explored::kPaused || explored == Explored::kAbandoned)
      relaxed.Start(pos, goal.winner);
    while (explored != Explored::kWon && explored != Explored::kExhausted) {
      if (budget.IsUsedUp()) return Reason::kOutOfNodes;
      const Relaxed outcome = relaxed.Resume(budget.spent() + kNodesPerTurn, budget);
      if (outcome == Relaxed::kProven) {
        analysis.proof.positions = relaxed.positions();
        return Reason::kExhaustion;
      }
      if (explored == Explored::kPaused) {
        explored = explorer.Resume(budget.spent() + kNodesPerTurn, rng, budget, analysis.line);
      } else if (outcome == Relaxed::kFailed) {
        return Reason::kOutOfNodes;
      }
    }
    if (explored == Explored::kWon) return Reason::kHelpmate;
    analysis.proof.positions = explorer.positions();
    return explorer.met_move_limit() ? Reason::kMoveLimit : Reason::kExhaustion;
  }

  ForcedLines forced_lines;
  Steering steering;
  Explorer explorer{steering};
  RelaxedSearch relaxed;
};

// Default-initialised, so that tables which a query may never need are not cleared.
Prover::Prover() : workspace_(std::make_unique_for_overwrite<Workspace>()) {}
Prover::~Prover() = default;

Analysis Prover::Analyze(const Position& pos, const Query& query) {
  Analysis analysis;
  if (query.effort == Effort::kMaterial) {
    AnalyzeMaterial(pos, query.winner, analysis);
    return analysis;
  }
  const Goal goal{query.winner, HasMoveLimit(pos.variant) ? query.move_limit : 0};
  Budget budget(query);
  workspace_->forced_lines.Analyze(pos, goal, budget, analysis);
  if (analysis.verdict == Verdict::kUndetermined && query.effort == Effort::kFull) {
    workspace_->Decide(pos, goal, budget, analysis);
  }
  analysis.nodes = budget.spent();
  return analysis;
}

}  // namespace flagfall
