#include "adjudicator/prover/prover.h"

#include "adjudicator/board/board.h"
#include "adjudicator/prover/explorer.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/forced_lines.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/steering/steering.h"

namespace flagfall {
int K[20] = {2, 2, 4, 4, 1, 0, 300, 1, 50, 4, 2000};
namespace {

void Conclude(Analysis& analysis, Verdict verdict, Reason reason) {
  analysis.verdict = verdict;
  analysis.reason = reason;
}

void AnalyzeMaterial(const Position& pos, Color winner, Analysis& analysis) {
  if (EndingOf(pos).IsWonBy(winner))
    return Conclude(analysis, Verdict::kWinnable, Reason::kAlreadyWon);
  analysis.proof.material_rule = InsufficientMaterial(pos, winner);
  if (analysis.proof.material_rule != MaterialRule::kNone) {
    Conclude(analysis, Verdict::kUnwinnable, Reason::kMaterial);
  }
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
  void Decide(const Position& pos, const Goal& goal, Budget& budget, Analysis& analysis) {
    Dice dice;
    const auto accept_line = [&] {
      if (ReplaysToWin(pos, goal, analysis.line))
        return Conclude(analysis, Verdict::kWinnable, Reason::kHelpmate);
      analysis.line.clear();
    };
    for (int boldness = 0; boldness < K[9]; ++boldness) {
      if (steering.FindWin(pos, goal, boldness, dice, budget, analysis.line)) return accept_line();
      if (boldness == 0 && ProveBlockade(pos, goal.winner, &analysis.proof)) {
        return Conclude(analysis, Verdict::kUnwinnable, Reason::kBlockade);
      }
    }
    explorer.Start(pos, goal);
    Explorer::Outcome explored = explorer.Resume(budget.spent() + K[10], dice, budget, analysis.line);
    if (explored == Explorer::Outcome::kPaused) relaxed.Start(pos, goal.winner);
    while (explored == Explorer::Outcome::kPaused && !budget.IsUsedUp()) {
      if (relaxed.Resume(budget.spent() + 2000, budget) == RelaxedSearch::Outcome::kProven) {
        analysis.proof.positions = relaxed.positions();
        return Conclude(analysis, Verdict::kUnwinnable, Reason::kMoveLimit);
      }
      explored = explorer.Resume(budget.spent() + 2000, dice, budget, analysis.line);
    }
    switch (explored) {
      case Explorer::Outcome::kWon:
        return accept_line();
      case Explorer::Outcome::kExhausted:
        analysis.proof.positions = explorer.positions();
        return Conclude(analysis, Verdict::kUnwinnable,
                        explorer.met_move_limit() ? Reason::kMoveLimit : Reason::kExhaustion);
      default:
        analysis.reason = budget.interrupted() ? Reason::kInterrupted : Reason::kOutOfNodes;
    }
  }

  RelaxedSearch relaxed;
ForcedLines forced_lines;
  Steering steering;
  Explorer explorer{steering};
};

Prover::Prover() : workspace_(std::make_unique<Workspace>()) {}
Prover::~Prover() = default;

Analysis Prover::Analyze(const Position& pos, const Query& query) {
  Analysis analysis;
  if (query.effort == Effort::kMaterial) {
    AnalyzeMaterial(pos, query.winner, analysis);
    return analysis;
  }
  const Goal goal{query.winner, query.move_limit};
  Budget budget(query);
  workspace_->forced_lines.Analyze(pos, goal, budget, analysis);
  if (analysis.verdict == Verdict::kUndetermined && query.effort == Effort::kFull) {
    workspace_->Decide(pos, goal, budget, analysis);
  }
  analysis.nodes = budget.spent();
  return analysis;
}

}  // namespace flagfall
